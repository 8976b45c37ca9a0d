"""Where `twentyone` starts. Each worker process imports this too, so it loads nothing yet."""


def main() -> None:
    from bot.cli.main import app

    app()
