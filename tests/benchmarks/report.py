"""Printing figures beside their targets."""

import statistics

missed = []


def heading(text):
    print(f"\n{text}", flush=True)


def note(label, figure):
    """A figure that has no target."""
    print(f"  {label:<58}{figure:>12}", flush=True)


def check(label, figure, target, is_met):
    print(f"  {label:<58}{figure:>12}   {target:<18}{'met' if is_met else 'MISSED'}", flush=True)
    if not is_met:
        missed.append(label)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def within(label, seconds, limit):
    check(label, ms(seconds), f"at most {limit * 1000:,.0f} ms", seconds <= limit)


def at_most(label, ratio, limit):
    check(label, f"{ratio:.2f}", f"at most {limit}", ratio <= limit)


def percentile(values, which):
    return statistics.quantiles(values, n=100, method="inclusive")[which - 1]
