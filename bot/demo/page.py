"""simcord's page, adjusted for play: it runs typed commands, and fits a phone.

simcord has no hooks for this, so these classes override private methods, and its version is pinned.
"""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import discord
import simcord
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.demo.typed import CommandReader, Unreadable

# Each of ours is served at the end of one of simcord's.
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text += files("bot.demo").joinpath(name).read_text(encoding="utf-8")
        return response


class Page(Preview):
    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        people: Sequence[simcord.MemberActor],
        port: int | None = None,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(people),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        # Discord shows a mention in an embed by its name, and simcord would show its id.
        _FIELD_POLICIES["embed_description"]["mentions"] = True
        self._server = _Server(self, port or 0)
        self._reader = CommandReader(env, channel, people)

    def _publish(self, page: Any, **details: Any) -> None:
        # simcord would tell "how long ago" from the moment at which the page was opened.
        self._advance_presentation_time()
        super()._publish(page, **details)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        plan = super()._prepare_action(page, kind, body)
        if kind in ("send_message", "run_command"):
            # Back to the newest messages, where the answer will be.
            page.window_end_id = None
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return plan

        async def run(action: Any, cursor: int) -> dict[str, Any]:
            try:
                name, options = self._reader.read(body["content"], page.viewer)
            except Unreadable as problem:
                self._tell(page.viewer, str(problem))
                # A send that failed leaves the line in the box, to be corrected.
                failed = self._finish_action(page, action, "failed", cursor)
                self._publish(page)
                return failed
            command = page.viewer.slash(self.channel, name, **options)
            return await self._run_interaction_action(
                page, action, cursor, command, republish_all=True
            )

        return run

    def _tell(self, person: simcord.MemberActor, text: str) -> None:
        self.env.backend.create_message(
            self.channel.id,
            self.env.backend.bot_user.id,
            text,
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(person.id)}},
            broadcast=False,
        )
