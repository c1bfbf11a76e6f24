"""The values that are stored: what happened, with the means to derive the rest.

Their field names and defaults are the database format, and any change needs a new revision.
"""

from bot.records.adjustments import Adjustment
from bot.records.assist import Assist
from bot.records.attacks import Attack
from bot.records.calls import Call
from bot.records.extended import Extended
from bot.records.fights import Fight
from bot.records.magic import Prayer
from bot.records.manoeuvres import Disengagement, Flight, Frenzying, Guarding, Power
from bot.records.opposed import Opposed
from bot.records.reloads import Reload
from bot.records.rolls import DiceRoll, SkillTest
from bot.records.rounds import RoundEnd, Struggle
from bot.records.spells import Casting, Channelling, Interruption
from bot.records.tables import TableRoll

PoolRecord = Channelling | Interruption
SpellRecord = Casting | PoolRecord
MagicRecord = Prayer | SpellRecord
RecordWithDues = MagicRecord | Attack | RoundEnd | Struggle
AnyManoeuvre = Disengagement | Flight | Guarding | Frenzying | Power
RecordWithRolls = SkillTest | Call | Opposed | Assist | Reload | AnyManoeuvre | RecordWithDues
AnyRecord = RecordWithRolls | Extended | Fight | DiceRoll | TableRoll | Adjustment
