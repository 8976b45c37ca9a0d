"""The ways in which Discord says no."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Error:
    status: int
    code: int
    message: str
    retry_after: float | None = None
    is_global: bool = False
    is_html: bool = False  # It comes from Discord's edge, before the API is reached.


class Refused(Exception):
    """With a `violation`, the request was a mistake that no bot should make."""

    def __init__(self, error, violation=None):
        self.error, self.violation = error, violation


def invalid(problem):
    return Refused(Error(400, 50035, f"Invalid Form Body: {problem}"), violation=problem)


UNAUTHORIZED = Error(401, 0, "401: Unauthorized")
UNAVAILABLE = Error(503, 0, "Service Unavailable")
EDGE_LIMIT = Error(429, 0, "Error 1015: You are being rate limited", is_html=True)
UNKNOWN_CHANNEL = Error(404, 10003, "Unknown Channel")
UNKNOWN_GUILD = Error(404, 10004, "Unknown Guild")
UNKNOWN_MEMBER = Error(404, 10007, "Unknown Member")
UNKNOWN_MESSAGE = Error(404, 10008, "Unknown Message")
UNKNOWN_ROLE = Error(404, 10011, "Unknown Role")
UNKNOWN_USER = Error(404, 10013, "Unknown User")
UNKNOWN_WEBHOOK = Error(404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = Error(404, 10062, "Unknown interaction")
ALREADY_ANSWERED = Error(400, 40060, "Interaction has already been acknowledged.")
TOO_MANY_FOLLOW_UPS = Error(400, 40094, "This interaction has had all of its follow-ups")
MISSING_ACCESS = Error(403, 50001, "Missing Access")
MISSING_PERMISSIONS = Error(403, 50013, "Missing Permissions")
DMS_CLOSED = Error(403, 50007, "Cannot send messages to this user")
NO_SHARED_SERVER = Error(403, 50278, "Cannot send messages to this user: no mutual guilds")
DMS_TOO_FAST = Error(400, 40003, "You are opening direct messages too fast")
EXPIRED_TOKEN = Error(401, 50027, "Invalid Webhook Token")
UPLOADS_LIMITED = Error(403, 400001, "Access to file uploads has been limited for this guild")
TOO_LARGE = Error(413, 40005, "Request entity too large")
ARCHIVED = Error(400, 50083, "Thread is archived")
ENTRY_POINT = Error(400, 50240, "A bulk update cannot remove this app's Entry Point command")
