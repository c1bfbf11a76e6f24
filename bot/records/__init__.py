"""The values that are stored: what happened, with the means to derive the rest.

Their field names and defaults are the database format. A new field needs a default; any other
change needs a migration.
"""

from bot.records.attacks import Attack, Reload
from bot.records.contests import Assist, Opposed
from bot.records.fights import Fight
from bot.records.rolls import DiceRoll, Extended, SkillTest

Rolled = SkillTest | Opposed | Assist | Attack
AnyRecord = Rolled | Extended | Fight | Reload | DiceRoll
