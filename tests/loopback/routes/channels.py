"""Channels and their messages, reached with the bot's token."""

from discord import Permissions

from tests.loopback import errors, payloads

NONCE_LIFE = 180  # seconds


def channel(discord, request):
    place, _ = _enter(discord, request)
    return payloads.channel(place, discord.guilds.get(place.guild_id))


def open_dm(discord, request):
    """It succeeds even if the user takes no DMs. Only a post finds that out."""
    user = discord.users.get(int(request.body["recipient_id"]))
    if not user:
        raise errors.Refused(errors.UNKNOWN_USER)
    recipients = [payloads.user(user.id, user.name)]
    return payloads.channel(discord.dm_with(user)) | {"recipients": recipients}


def post(discord, request):
    place, may = _enter(discord, request)
    if error := discord.refuses_dms.get(place.recipient):
        raise errors.Refused(error)
    body = request.body
    if not may.send_messages or (request.files and not may.attach_files):
        raise errors.Refused(errors.MISSING_PERMISSIONS)
    nonce = str(body.get("nonce", ""))
    if len(nonce) > 25:
        raise errors.invalid(f"the nonce {nonce!r} is too long")
    earlier = discord.nonces.get(nonce) if body.get("enforce_nonce") else None
    if earlier and discord.clock.age(earlier.id) < NONCE_LIFE:
        return earlier.data
    message = discord.messages.create(place, body, request.files)
    if nonce:
        discord.nonces[nonce] = message
    return message.data | ({"nonce": body["nonce"]} if nonce else {})


def history(discord, request):
    place, may = _enter(discord, request)
    if not may.read_message_history:
        return []
    query = {name: int(value) for name, value in request.query.items()}
    found = [
        each.data
        for each in discord.history(place)
        if not each.is_private and query.get("after", 0) < each.id < query.get("before", 1 << 64)
    ]
    limit = query.get("limit", 50)
    return (found[:limit] if "after" in query else found[-limit:])[::-1]


def read(discord, request):
    return _message(discord, request).data


def edit(discord, request):
    return discord.messages.edit(_message(discord, request), request.body, request.files).data


def delete(discord, request):
    discord.delete(_message(discord, request))


def _enter(discord, request):
    """The channel and the bot's permissions there, if it can see it."""
    place = discord.places.get(request.id("channel"))
    if not place:
        raise errors.Refused(errors.UNKNOWN_CHANNEL)
    is_member = place.has_bot and (not place.guild_id or discord.guild(place).has_bot)
    may = Permissions(discord.bot_permissions(place))
    if not is_member or place.thread_of or not may.view_channel:
        raise errors.Refused(errors.MISSING_ACCESS)
    return place, may


def _message(discord, request):
    place, _ = _enter(discord, request)
    message = discord.messages.find(request.id("message"))
    if message.is_private or message.place.channel_id != place.channel_id:
        raise errors.Refused(errors.UNKNOWN_MESSAGE)
    return message


ROUTES = {
    "POST /users/@me/channels": open_dm,
    "GET /channels/{channel}": channel,
    "POST /channels/{channel}/messages": post,
    "GET /channels/{channel}/messages": history,
    "GET /channels/{channel}/messages/{message}": read,
    "PATCH /channels/{channel}/messages/{message}": edit,
    "DELETE /channels/{channel}/messages/{message}": delete,
}
