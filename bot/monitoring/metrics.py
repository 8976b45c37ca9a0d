"""Prometheus metrics. None names a player or a server, and none needs a query."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bot.framework.features import FeatureBot
from bot.framework.router import Outcome

SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


def watch(bot: FeatureBot) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    interactions = Counter(
        "twentyone_interactions", "Interactions, by outcome", ["outcome"], registry=registry
    )
    answer_time = Histogram(
        "twentyone_answer_seconds", "Time to answer", buckets=SECONDS, registry=registry
    )
    by_outcome = {outcome: interactions.labels(outcome) for outcome in Outcome}

    def count(outcome: Outcome, seconds: float) -> None:
        by_outcome[outcome].inc()
        answer_time.observe(seconds)

    bot.router.observers.append(count)
    scheduler, worker = bot.scheduler, bot.app.worker
    for name, about, read in (
        ("backlog", "Interactions under way", lambda: bot.router.backlog.size),
        ("coach_backlog", "Requests waiting for the coach", lambda: worker.backlog.size),
        (
            "timers_failing",
            "Kinds of timed work that failed last time",
            lambda: len(scheduler.failing),
        ),
        ("timers_behind_seconds", "How long the slowest timed work has run", scheduler.longest_run),
    ):
        Gauge(f"twentyone_{name}", about, registry=registry).set_function(read)
    return registry
