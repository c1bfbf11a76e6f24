"""People and servers whose Discord is in another language. simcord's are all in English."""

from simcord import interactions


def give_locales(monkeypatch):
    """Returns the locales to report from now on, by the id of a user or of a server."""
    locales, make = {}, interactions.base_payload

    def localised(*args, **kwargs):
        record, payload = make(*args, **kwargs)
        user = payload.get("member", payload)["user"]
        payload["locale"] = locales.get(int(user["id"]), "en-US")
        if "guild_id" in payload:
            payload["guild_locale"] = locales.get(int(payload["guild_id"]), "en-US")
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", localised)
    return locales
