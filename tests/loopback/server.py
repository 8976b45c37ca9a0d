"""The HTTP side: logging in, syncing commands, and answering interactions."""

import asyncio
import json
import time

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.messages import Message
from tests.loopback.users import User

SEND, DEFER_SEND, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
EDITABLE = ("content", "embeds", "components")


class ApiError(Exception):
    def __init__(self, status, code, message):
        self.status, self.body = status, {"code": code, "message": message}


class FakeDiscord:
    """`shards` is the count that it recommends, and `deadline` the seconds allowed to answer."""

    def __init__(self, *, shards=1, deadline=3.0):
        self.shards = shards
        self.deadline = deadline
        self.lag = None  # If set, gives the seconds that each reply or edit spends on its way.
        self.gateway = Gateway([payloads.SERVER, payloads.OTHER_SERVER])
        self.commands = {}  # guild id, or None for global -> definitions
        self.messages = {}  # id -> the latest Message
        self.interactions = {}  # token -> Interaction
        self.violations = []  # late or second answers, and requests for unknown routes

    async def __aenter__(self):
        app = web.Application(middlewares=[self._as_json], client_max_size=11 * 1024 * 1024)
        application, webhook = "/api/applications/{app}", "/api/webhooks/{app}/{token}"
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.route("*", webhook + "/messages/{message}", self._webhook_message),
                web.route("*", "/api/channels/{channel}/messages/{message}", self._channel_message),
                web.route("*", application + "/commands", self._commands),
                web.route("*", application + "/guilds/{guild}/commands", self._commands),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._guilds),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.get("/gateway", self.gateway.handle),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.gateway.disconnect()
        await self._runner.cleanup()

    def user(self, name, *, id=None, nick=None):
        return User(self, id or payloads.snowflake(), name, nick=nick)

    def offered(self, place):
        """The commands that the picker lists there: the global ones and the server's own."""
        own = self.commands.get(place.guild_id, []) if place.guild_id else []
        return [*self.commands.get(None, []), *own]

    def latest(self, message):
        return self.messages[message.id]

    def delete(self, message):
        del self.messages[message.id]

    @web.middleware
    async def _as_json(self, request, handler):
        status = 200
        try:
            needs_token = request.path != "/gateway" and "token" not in request.match_info
            if needs_token and request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                raise ApiError(401, 0, "401: Unauthorized")
            body = await handler(request)
        except ApiError as error:
            status, body = error.status, error.body
        except web.HTTPNotFound:
            self.violations.append(f"No such route: {request.method} {request.path}")
            raise
        if isinstance(body, web.StreamResponse):
            return body
        # discord.py reads JSON only if the content type has no charset.
        return web.Response(
            status=status, body=json.dumps(body).encode(), content_type="application/json"
        )

    async def _me(self, request):
        return payloads.BOT

    async def _guilds(self, request):
        return [] if "after" in request.query else list(map(payloads.guild, self.gateway.places))

    async def _application(self, request):
        return payloads.APPLICATION

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{self.address}/gateway"
        return {"url": url, "shards": self.shards, "session_start_limit": limit}

    async def _commands(self, request):
        guild_id = int(request.match_info.get("guild", 0)) or None
        if guild_id and guild_id not in (place.guild_id for place in self.gateway.places):
            raise ApiError(403, 50001, "Missing Access")
        if request.method == "PUT":
            added = {"application_id": request.match_info["app"], "description": ""}
            added |= {"guild_id": str(guild_id)} if guild_id else {}
            self.commands[guild_id] = [
                added | each | {"id": str(payloads.snowflake())} for each in await request.json()
            ]
        return self.commands.get(guild_id, [])

    async def _callback(self, request):
        body, files = await self._read(request)
        interaction = self._interaction(request)
        if interaction.acknowledged.is_set():
            self.violations.append(f"A second answer: {body}")
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if (waited := time.perf_counter() - interaction.sent_at) > self.deadline:
            self.violations.append(f"An answer after {waited:.1f} s")
            interaction.finish(failure=f"answered too late, after {waited:.1f} s")
            raise ApiError(404, 10062, "Unknown interaction")

        kind, data, message = body["type"], body.get("data") or {}, None
        interaction.acknowledge()
        interaction.deferred = kind in (DEFER_SEND, DEFER_UPDATE)
        if kind in (SEND, DEFER_SEND):
            message = self._create(interaction.place, data, files)
            interaction.original_id = message.id
        elif kind in (UPDATE, DEFER_UPDATE):
            interaction.original_id = interaction.source.id
            if kind == UPDATE:
                message = self._edit(interaction.source.id, data, files)
        elif kind == CHOICES:
            interaction.choices = data["choices"]
        elif kind == MODAL:
            interaction.modal = data
        if not interaction.deferred:
            interaction.finish(message)

        answer = {"interaction": {"id": str(interaction.id)}}
        if message:
            answer["interaction"]["response_message_id"] = str(message.id)
            answer["resource"] = {"type": kind, "message": message.data}
        return answer

    async def _follow_up(self, request):
        body, files = await self._read(request)
        interaction = self._acknowledged_interaction(request)
        is_thinking = interaction.deferred and interaction.message is None
        if is_thinking and not (
            interaction.source and interaction.source.id == interaction.original_id
        ):
            # It takes the place of "thinking…", whose privacy is already fixed.
            message = self._edit(interaction.original_id, body, files)
        else:
            message = self._create(interaction.place, body, files)
        interaction.finish(message)
        return message.data

    async def _webhook_message(self, request):
        body, files = await self._read(request)
        interaction = self._acknowledged_interaction(request)
        wanted = request.match_info["message"]
        message_id = interaction.original_id if wanted == "@original" else int(wanted)
        if request.method != "PATCH":
            return self._get_or_delete(request, message_id)
        message = self._edit(message_id, body, files)
        interaction.finish(message)
        return message.data

    async def _channel_message(self, request):
        body, files = await self._read(request)
        message = self._find(int(request.match_info["message"]))
        if not message.place.has_bot:
            raise ApiError(403, 50001, "Missing Access")
        if message.is_private:
            raise ApiError(404, 10008, "Unknown Message")
        if request.method != "PATCH":
            return self._get_or_delete(request, message.id)
        return self._edit(message.id, body, files).data

    async def _read(self, request):
        """The JSON body and any attached files."""
        body, files = {}, {}
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                if part.name == "payload_json":
                    body = json.loads(await part.read())
                else:
                    files[part.filename] = bytes(await part.read())
        elif request.can_read_body:
            body = await request.json()
        if self.lag:
            await asyncio.sleep(self.lag())
        return body, files

    def _interaction(self, request):
        interaction = self.interactions.get(request.match_info["token"])
        if interaction and not interaction.fault:
            return interaction
        if interaction:
            interaction.finish()
            if interaction.fault == "drop" and request.transport:
                request.transport.abort()
        raise ApiError(404, 10062, "Unknown interaction")

    def _acknowledged_interaction(self, request):
        interaction = self._interaction(request)
        if not interaction.acknowledged.is_set():
            raise ApiError(404, 10015, "Unknown Webhook")
        return interaction

    def _find(self, message_id):
        if message_id not in self.messages:
            raise ApiError(404, 10008, "Unknown Message")
        return self.messages[message_id]

    def _get_or_delete(self, request, message_id):
        message = self._find(message_id)
        if request.method == "DELETE":
            self.delete(message)
            return web.Response(status=204)
        return message.data

    def _create(self, place, body, files):
        blank = Message(payloads.blank_message(place, body.get("flags") or 0), place)
        self.messages[blank.id] = blank
        return self._edit(blank.id, body, files)

    def _edit(self, message_id, body, files):
        old = self._find(message_id)
        changes = {key: body[key] or type(old.data[key])() for key in EDITABLE if key in body}
        self.messages[message_id] = new = Message(old.data | changes, old.place, files)
        return new
