from hypothesis import strategies as st

from rules.variants.presets import PRESETS
from rules.variants.settings import VARIANTS

rulesets = st.builds(
    lambda preset, variants: preset.varied(variants),
    st.sampled_from(list(PRESETS.values())),
    st.fixed_dictionaries({name: st.sampled_from(list(each)) for name, each in VARIANTS.items()}),
)
