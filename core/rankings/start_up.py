"""What rankings do whenever the application opens."""

from core.rankings.rebuilding import build_new as start_up

__all__ = ["start_up"]
