"""What `/data forget` says of the copies that it cannot reach."""

from pathlib import Path


async def test_the_reply_names_each_backup_that_holds_the_persons_data(stage):
    async def forget(person):
        asked = await stage.do(person, "data forget")
        return (await stage.press(person, asked.message, "Forget me")).text

    await stage.launch()
    await stage.do(stage.anna, "test", skill="45")
    backup = Path(f"{stage.engine.url.database}.0002.backup")
    await stage.run("backup", str(backup))
    await stage.do(stage.bert, "test", skill="45")
    assert f"`{backup.name}`" in await forget(stage.anna)
    assert backup.name not in await forget(stage.bert)
    assert list(backup.parent.glob("*.backup*")) == [backup]
