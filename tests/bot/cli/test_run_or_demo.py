import pytest

from bot.cli import run_or_demo


@pytest.fixture
def started(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr("sys.argv", ["run_or_demo"])
    monkeypatch.setattr("bot.cli.main.app", commands.extend)
    return commands


def test_with_a_token_it_runs_the_bot(started, tmp_path, capsys):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc")
    run_or_demo.main()
    assert (started, capsys.readouterr().out) == (["run"], "")


def test_without_one_it_gives_the_steps_and_starts_the_demo(started, capsys):
    run_or_demo.main()
    output = capsys.readouterr().out
    assert started == ["demo"]
    assert "Reset Token" in output
    assert "Starting the demo instead" in output


def test_a_broken_file_starts_neither(started, tmp_path):
    (tmp_path / ".env").write_text('DISCORD_TOKEN="abc')
    with pytest.raises(SystemExit, match="Line 1"):
        run_or_demo.main()
    assert started == []
