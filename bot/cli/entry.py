"""The entry point. Worker processes import this module too, so it imports nothing at the top."""


def main() -> None:
    from bot.cli.main import app

    app()
