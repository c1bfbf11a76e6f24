"""The public names, and Discord's limits on commands, which simcord does not enforce."""

from bot.core.cards.card import Act

COMMANDS = """
test skill* character secret; opposed skill* vs player character secret;
assist skill* others extended; extended_start goal* name skill limit;
extended_roll skill name character; extended_show name; extended_undo name; extended_end name;
rules_show; rules_set ruleset* scope; rules_variant name* value* scope; rules_reset scope;
help topic; char_set name* stats npc remove rename; char_import file* npc;
char_weapon name* damage* group qualities character range reach; condition what* who;
char_adjust wounds fortune character counters defence;
char_show name; char_list; char_use name* scope; char_export name; char_delete name;
gm_add who* scope; gm_remove who* scope; gm_fortune; party skill* open ask goal who; log who;
fight_start; fight_show; fight_next; fight_undo; fight_end; fight_add who*;
fight_set who* wounds advantage initiative side; fight_remove who*;
attack target* weapon character modifiers range; reload adjacent character;
cast spell* skill target channelling character secret;
pray skill prayer sin target character secret;
table_import name* file text; table_roll name* modifier secret; table_show name; table_delete name;
odds skill* vs helpers goal compare; roll dice* secret; r dice* secret; data_export; data_forget
"""


async def test_commands_and_options(game):
    found = {
        command.qualified_name.replace(" ", "_"): [
            option.display_name + "*" * option.required for option in command.parameters
        ]
        for command in game.env.bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }
    assert found == {name: options for name, *options in map(str.split, COMMANDS.split(";"))}


async def test_every_command_and_option_is_described_within_discords_limits(game):
    def check(node):
        assert 1 < len(node["description"]) <= 100 and not node["description"].endswith("…")
        assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25
        for option in node.get("options", ()):
            check(option)

    tree = game.env.bot.tree
    for command in tree.get_commands():
        check(command.to_dict(tree))
    everywhere = {
        one.name for one in tree.get_commands() if 1 in one.to_dict(tree)["integration_types"]
    }
    assert everywhere == {"test", "opposed", "help", "roll", "r", "odds", "data"}


async def test_every_button_has_a_handler(game):
    assert set(game.env.bot.router.handlers) == set(Act)
