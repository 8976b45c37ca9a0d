"""Answers, follow-ups and edits, made with an interaction's token."""

import time

from discord import Permissions

from tests.loopback import errors, limits

SEND, DEFER_SEND, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
TOKEN_LIFE = 15 * 60  # seconds
USER_INSTALL_FOLLOW_UPS = 5


def answer(discord, request):
    interaction = _unanswered(discord, request)
    kind, data, message = request.body["type"], request.body.get("data") or {}, None
    if kind == SEND:
        message = discord.messages.create(interaction.place, data, request.files)
    elif kind == DEFER_SEND:
        message = discord.messages.defer(interaction.place, data)
    elif kind == UPDATE:
        source = discord.messages.find(interaction.source.id)
        message = discord.messages.edit(source, data, request.files)
    elif kind == DEFER_UPDATE:
        interaction.original_id = interaction.source.id
    elif kind == CHOICES:
        limits.check(limits.in_choices(data["choices"]))
        interaction.choices = data["choices"]
    elif kind == MODAL:
        limits.check(limits.in_modal(data))
        interaction.modal = data

    interaction.acknowledge()
    interaction.deferred = kind in (DEFER_SEND, DEFER_UPDATE)
    if not interaction.deferred:
        interaction.finish(message)
    if not message:
        return {"interaction": {"id": str(interaction.id)}}
    interaction.original_id = message.id
    receipt = {
        "id": str(interaction.id),
        "response_message_id": str(message.id),
        "response_message_loading": message.is_loading,
        "response_message_ephemeral": message.is_private,
    }
    return {"interaction": receipt, "resource": {"type": kind, "message": message.data}}


def follow_up(discord, request):
    interaction = _answered(discord, request)
    place, original = interaction.place, discord.messages.get(interaction.original_id)
    if original and original.is_loading:
        message = discord.messages.edit(original, request.body, request.files)
    elif place.is_user_install and len(interaction.follow_ups) >= USER_INSTALL_FOLLOW_UPS:
        raise errors.Refused(errors.TOO_MANY_FOLLOW_UPS)
    else:
        message = discord.messages.create(place, request.body, request.files)
        interaction.follow_ups.append(message)
    interaction.finish(message)
    return message.data


def read(discord, request):
    return _message(discord, request).data


def edit(discord, request):
    message = discord.messages.edit(_message(discord, request), request.body, request.files)
    discord.interactions[request.parts["token"]].finish(message)
    return message.data


def delete(discord, request):
    discord.delete(_message(discord, request))


def _interaction(discord, request):
    interaction = discord.interactions.get(request.parts["token"])
    if not interaction:
        raise errors.Refused(errors.UNKNOWN_INTERACTION)
    if interaction.fault:
        interaction.finish()
        if interaction.fault == "drop" and request.transport:
            request.transport.abort()
        raise errors.Refused(errors.UNKNOWN_INTERACTION)
    if request.files and not Permissions(interaction.app_permissions).attach_files:
        raise errors.Refused(errors.MISSING_PERMISSIONS)
    return interaction


def _unanswered(discord, request):
    interaction = _interaction(discord, request)
    if interaction.acknowledged.is_set():
        violation = None if interaction.is_redelivered else f"A second answer: {request.body}"
        raise errors.Refused(errors.ALREADY_ANSWERED, violation)
    if (waited := time.perf_counter() - interaction.sent_at) > discord.deadline:
        interaction.finish(failure=f"answered too late, after {waited:.1f} s")
        raise errors.Refused(errors.UNKNOWN_INTERACTION, f"An answer after {waited:.1f} s")
    return interaction


def _answered(discord, request):
    interaction = _interaction(discord, request)
    if not interaction.acknowledged.is_set():
        raise errors.Refused(errors.UNKNOWN_WEBHOOK)
    if interaction.is_expired or discord.clock.age(interaction.id) > TOKEN_LIFE:
        raise errors.Refused(errors.EXPIRED_TOKEN)
    return interaction


def _message(discord, request):
    """A token reaches only the messages of its own interaction."""
    interaction = _answered(discord, request)
    if request.parts["message"] == "@original":
        return discord.messages.find(interaction.original_id)
    own = [interaction.original_id, *(each.id for each in interaction.follow_ups)]
    if request.id("message") not in own:
        raise errors.Refused(errors.UNKNOWN_MESSAGE)
    return discord.messages.find(request.id("message"))


ROUTES = {
    "POST /interactions/{id}/{token}/callback": answer,
    "POST /webhooks/{app}/{token}": follow_up,
    "GET /webhooks/{app}/{token}/messages/{message}": read,
    "PATCH /webhooks/{app}/{token}/messages/{message}": edit,
    "DELETE /webhooks/{app}/{token}/messages/{message}": delete,
}
