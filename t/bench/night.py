"""A model night: tasks whose agents, setup and gate only sleep, and the ideal time for them."""
import dataclasses
import heapq
import random

SETUP, REVIEW, GATE = 0.8, 0.3, 1.0


@dataclasses.dataclass
class Task:
    id: str
    # How long its coder takes, and then its fixer if the coder's work is red.
    calls: list[float]
    blocked_by: list[str]


def draw(count: int, seed: int, reds: int = 0) -> list[Task]:
    """One seed gives the same coders and dependencies, however many are red."""
    chance = random.Random(seed)

    def call() -> float:
        return round(min(chance.lognormvariate(0.3, 0.7), 5), 3)

    tasks: list[Task] = []
    for n in range(count):
        depends = n >= count / 3 and chance.random() < 0.6
        tasks.append(Task(f"t{n}", [call()], [chance.choice(tasks).id] if depends else []))
    for task in chance.sample(tasks, reds):
        task.calls.append(call())
    return tasks


def ideal(tasks: list[Task], slots: int) -> float:
    """One setup and one baseline, then a list schedule in the plan's order.

    A task holds a slot for a call and its review.  One gate later it lands, or is found red and
    is ready for its next call.
    """
    now, free = SETUP + GATE, slots
    calls = {task.id: list(task.calls) for task in tasks}
    busy: set[str] = set()
    landed: set[str] = set()
    events: list[tuple[float, str, str]] = []
    while len(landed) < len(tasks):
        for task in tasks:
            if free and calls[task.id] and task.id not in busy and landed >= set(task.blocked_by):
                reviewed = now + calls[task.id].pop(0) + REVIEW
                heapq.heappush(events, (reviewed, "reviewed", task.id))
                heapq.heappush(events, (reviewed + GATE, "proved", task.id))
                busy.add(task.id)
                free -= 1
        now, event, name = heapq.heappop(events)
        if event == "reviewed":
            free += 1
        else:
            busy.remove(name)
            if not calls[name]:
                landed.add(name)
    return now
