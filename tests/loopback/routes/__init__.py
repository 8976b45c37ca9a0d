"""Discord's HTTP API. A handler takes the FakeDiscord and a Request, and returns JSON or None."""

from tests.loopback.routes import application, channels, guilds, interactions

ROUTES = application.ROUTES | channels.ROUTES | guilds.ROUTES | interactions.ROUTES
