"""The websocket side: shards identify, and events go to the shard that owns their server."""

import asyncio
import itertools
import json
from email.utils import formatdate

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.process import until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS_INTENT = 1


class Gateway:
    def __init__(self, guilds, clock):
        self._clock = clock
        self._guilds = guilds
        self.is_up = True
        self.is_silent = False  # If set, it accepts connections and never says HELLO.
        self.close_code = None  # If set, the answer to IDENTIFY.
        self.logins = []  # every IDENTIFY
        self.shards = {}  # shard id -> its queue of frames, while it is connected
        self._resumable = {}  # session id -> shard id
        self._shard_count = 1
        self._sequence = itertools.count(1)
        self._sockets = set()

    def dispatch(self, guild_id, event, data):
        shard = self._shard(guild_id)
        assert shard in self.shards, f"Shard {shard} is not connected"
        self.shards[shard].put_nowait(self._event(event, data))

    def announce(self, guild_id, event, data):
        """Dispatch it if the bot is there to hear."""
        if self._shard(guild_id) in self.shards:
            self.dispatch(guild_id, event, data)

    async def disconnect(self, *, resumable=False):
        """Drop every shard. Unless it may resume, it has to log in again."""
        if not resumable:
            self._resumable.clear()
        self.shards = {}
        for socket in list(self._sockets):
            await socket.close()

    async def go_down(self, *, resumable=False):
        """Drop every shard, and refuse connections until `come_back`."""
        self.is_up = False
        await self.disconnect(resumable=resumable)

    async def come_back(self):
        """Take connections again, and wait for every shard."""
        self.is_up = True
        await until(lambda: len(self.shards) == self._shard_count)

    async def handle(self, request):
        if not self.is_up:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False, timeout=1)
        socket.headers["Date"] = formatdate(self._clock.now(), usegmt=True)
        await socket.prepare(request)
        self._sockets.add(socket)
        frames = asyncio.Queue()
        if not self.is_silent:
            frames.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(self._write(socket, frames))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                received = json.loads(frame.data)
                if received["op"] == HEARTBEAT:
                    frames.put_nowait({"op": HEARTBEAT_ACK})
                elif received["op"] == RESUME:
                    self._resume(received["d"]["session_id"], frames)
                elif received["op"] == IDENTIFY and self.close_code:
                    await socket.close(code=self.close_code)
                elif received["op"] == IDENTIFY:
                    self._welcome(received["d"], frames, f"ws://{request.host}/gateway")
        finally:
            writer.cancel()
            self._sockets.discard(socket)
            self.shards = {shard: each for shard, each in self.shards.items() if each is not frames}
        return socket

    def _welcome(self, login, frames, url):
        shard, self._shard_count = login.get("shard", (0, 1))
        own = [
            each for each in self._guilds.values() if each.has_bot and self._shard(each.id) == shard
        ]
        ready = {
            "user": payloads.BOT,
            "application": payloads.application(),
            "session_id": f"session-{len(self.logins)}",
            "resume_gateway_url": url,
            "shard": [shard, self._shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in own],
        }
        frames.put_nowait(self._event("READY", ready))
        if login["intents"] & GUILDS_INTENT:
            for guild in own:
                frames.put_nowait(self._event("GUILD_CREATE", payloads.guild(guild)))
        self.shards[shard] = frames
        self._resumable[ready["session_id"]] = shard
        self.logins.append(login)

    def _resume(self, session_id, frames):
        if session_id in self._resumable:
            frames.put_nowait(self._event("RESUMED", {}))
            self.shards[self._resumable[session_id]] = frames
        else:
            frames.put_nowait({"op": INVALID_SESSION, "d": False})

    def _shard(self, guild_id):
        return (guild_id >> 22) % self._shard_count if guild_id else 0

    def _event(self, name, data):
        return {"op": DISPATCH, "t": name, "s": next(self._sequence), "d": data}

    @staticmethod
    async def _write(socket, frames):
        try:
            while True:
                await socket.send_str(json.dumps(await frames.get()))
        except ConnectionError:
            pass  # The bot was killed.
