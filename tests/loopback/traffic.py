"""Requests as they come off the wire, responses as they go back, and the recording."""

import json
import os
import tempfile
from dataclasses import dataclass, field
from email.utils import formatdate
from math import ceil
from pathlib import Path

from aiohttp import web

from tests.loopback.errors import Error

BUCKET_SIZE = 50


@dataclass
class Request:
    method: str
    path: str  # without /api
    body: dict | list
    files: dict = field(repr=False)
    parts: dict = field(repr=False)  # the path's placeholders
    query: dict = field(repr=False)
    transport: object = field(repr=False)
    error: Error | None = None  # how it was refused, if it was

    @classmethod
    async def read(cls, raw):
        body, files = {}, {}
        if raw.content_type == "multipart/form-data":
            async for part in await raw.multipart():
                if part.name == "payload_json":
                    body = json.loads(await part.read())
                else:
                    files[part.filename] = bytes(await part.read())
        elif raw.can_read_body:
            body = await raw.json()
        path = raw.path.removeprefix("/api")
        return cls(raw.method, path, body, files, raw.match_info, raw.query, raw.transport)

    def id(self, name):
        return int(self.parts[name]) if name in self.parts else None


def response(result, now, bucket):
    """`result` is JSON, None or an Error."""
    status, headers = 200, {"Date": formatdate(now, usegmt=True)}
    headers |= _rate_limit_headers(result if isinstance(result, Error) else None, now, bucket)
    if result is None:
        return web.Response(status=204, headers=headers)
    if isinstance(result, Error):
        error, status = result, result.status
        if error.is_html:
            page = f"<!DOCTYPE html><html><body><h1>{error.message}</h1></body></html>"
            return web.Response(status=status, text=page, content_type="text/html", headers=headers)
        result = {"code": error.code, "message": error.message}
        if error.retry_after is not None:
            result |= {"retry_after": error.retry_after, "global": error.is_global}
    # discord.py takes a 429 without Via for the edge's, and reads JSON only without a charset.
    headers |= {"Via": "1.1 google", "Content-Type": "application/json"}
    return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)


def _rate_limit_headers(error, now, bucket):
    """Without them, discord.py sends a route's requests one at a time, which hides races.

    A bucket runs out only when a test orders a 429.
    """
    if error and error.is_html:
        return {}
    is_limited = error and error.retry_after is not None
    wait = error.retry_after if is_limited else 1
    headers = {}
    if is_limited:
        scope = "global" if error.is_global else "user"
        headers = {"Retry-After": str(ceil(wait)), "X-RateLimit-Scope": scope}
        if error.is_global:
            return headers | {"X-RateLimit-Global": "true"}
    return headers | {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(BUCKET_SIZE),
        "X-RateLimit-Remaining": str(0 if is_limited else BUCKET_SIZE - 1),
        "X-RateLimit-Reset": f"{now + wait:.3f}",
        "X-RateLimit-Reset-After": f"{wait:.3f}",
    }


class Recording:
    """If LOOPBACK_RECORD names a folder, a file there gets each request that has a body."""

    def __init__(self):
        self._folder = os.environ.get("LOOPBACK_RECORD")
        self._requests = []

    def add(self, request):
        if self._folder and request.body:
            entry = {"method": request.method, "path": request.path, "body": request.body}
            self._requests.append(entry)

    def save(self):
        if self._requests:
            Path(self._folder).mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(
                "w", prefix="requests-", suffix=".json", dir=self._folder, delete=False
            ) as file:
                json.dump(self._requests, file)
