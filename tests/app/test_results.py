"""Results: the verdict, the tables and the graphs, for every kind of game."""

import pytest
from pygame import Rect

from game.bot import Bot
from game.screens.play.activity import Topic
from game.text import dates
from game.view.menus import chart
from game.view.render import lettering
from tests.app.test_figures import play
from tests.remote import lose, offer, playing, room_of
from tests.rig import Rig

PHONES = [(320, 568), (568, 320)]


def sprint(ticks_per_piece, storage=None):
    rig = Rig(storage, mode="sprint", lines=20, seed=1, view="flat")
    play(rig, ticks_per_piece)
    rig.choose("Results")
    return rig


def column(rig, table, heading):
    headings, *rows = rig.state[table]
    return [row[headings.index(heading)] for row in rows]


def test_a_new_best_says_what_it_beat_also_after_a_reload_and_play_again_starts():
    first = sprint(16)
    earlier = first.state["verdict"]
    assert earlier["news"] == ("New best! It is your first record here.", "New medal: Diamond!")
    assert first.state["splits"][0] == ["Lines", "Time"]

    rig = sprint(8, first.storage)
    rig.tap("ArrowRight")
    shown = {key: rig.state[key] for key in ("verdict", "splits", "results", "curves")}
    [news] = shown["verdict"]["news"]
    assert news.startswith(f"New best! It beats {earlier['headline']} by 0:0")
    assert (shown["verdict"]["medal"], shown["verdict"]["notes"]) == (4, ("Diamond medal.",))
    assert column(rig, "splits", "Best") == column(first, "splits", "Time")
    assert all(words in rig.host.told["figures"] for words in (news, "Gap −", "Lines over time"))

    rig = rig.reload()
    rig.run(300)
    assert {key: rig.state[key] for key in shown} == shown
    assert rig.item("Show")["value"] == "Pace 2/4"
    rig.choose("Play again")
    assert (rig.state["screen"], rig.state["tick"]) == ("play", 0)

    rig.run(2000)
    rig.top_out()
    rig.choose("Results")
    assert (rig.state["verdict"]["news"], rig.state["verdict"]["medal"]) == ((), None)
    assert f"Your best is {shown['verdict']['headline']}." in rig.state["verdict"]["notes"]


def test_a_best_game_that_was_set_aside_still_says_what_it_beat():
    first = Rig(mode="tetraglow", seed=5)
    first.top_out()
    earlier = first.state["menu"]["headline"]
    rig = Rig(first.storage, mode="tetraglow", seed=5)
    rig.session.seating.scripts[0] = Bot(rig.game, ticks_per_piece=8).buttons
    while rig.player["score"] <= int(earlier):
        rig.frame(after_ms=90)
    rig.tap("Escape")
    rig.choose("Main menu", "Continue TetraGlow", "Resume")
    rig.run(2000)
    rig.top_out()
    assert f"It beats {earlier}" in rig.state["menu"]["note"]
    rig.choose("Results")
    assert rig.state["verdict"]["news"][0].startswith(f"New best! It beats {earlier} by ")


def test_a_duel_plots_each_sides_own_attack_and_goes_on_to_the_next_round():
    rig = Rig(mode="versus", seed=2, strength="hard", pace=240, first_to=3, view="flat")
    while not rig.session.match.statistics[1].attack:
        rig.frame(after_ms=90)
    rig.top_out()
    attack = rig.session.match.statistics[1].attack
    rig.choose("Results")
    ends = {it.label: it.points[-1][1] for it in rig.screen.report().attack.curves}
    assert ends == {"You": 0, "Computer": attack}
    assert column(rig, "places", "Wins") == ["1", "0"]
    vs_score = attack * 100 * 60 / rig.screen._match.game.tick
    assert rig.state["results"]["VS score"] == f"0.0 / {vs_score:.1f}"
    rig.choose("Next round")
    rig.run(300)
    assert (rig.state["screen"], rig.session.request.series.rounds) == ("play", 1)


def test_in_a_room_each_well_has_its_own_name_and_figures_and_play_again_means_ready():
    host, guest = room_of(2)
    playing(host, guest)
    host.tap("Space")
    lose(guest)
    placed = guest.player["pieces"]
    guest.choose("Results")
    assert guest.state["verdict"]["headline"] == "YOU LOSE"
    assert (guest.state["attacks"], column(guest, "places", "Player")) == (
        ["P2", "P1"],
        ["P1", "P2"],
    )
    guest = guest.reload()
    guest.run(3000)
    guest.choose("Results")
    assert guest.state["results"]["Pieces"] == f"{placed} / 1"
    guest.choose("Ready for more")
    assert (guest.state["screen"], guest.room.is_ready) == ("play", True)
    guest.choose("Results")
    host.choose("Ready for more")
    host.run(2500)
    assert (guest.state["screen"], guest.state["online"]["round"]) == ("play", 2)


def test_a_race_in_a_room_has_each_players_result_and_pace():
    host, guest = room_of(2)
    offer(host, "Race")
    playing(host, guest)
    lose(guest)
    lose(host)
    host.choose("Results")
    assert (host.state["curves"], host.state["attacks"]) == (["P1", "P2"], [])
    assert column(host, "places", "Result") == ["0 lines", "0 lines"]


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize(
    "query",
    [{"mode": "doubles"}, {"mode": "survival"}, {"mode": "versus", "seats": 8, "first_to": 3}],
)
def test_every_sheet_is_readable_on_a_phone(size, query, monkeypatch):
    rig = Rig(size=size, view="flat", **query)
    for seat in range(1, len(rig.game.players) - 1):
        rig.session.seating.scripts[seat] = lambda: 8 * (rig.game.tick % 2)
    rig.top_out()
    rig.choose("Results")
    sizes, render = [], lettering._render
    monkeypatch.setattr(lettering, "_render", lambda *a: sizes.append(a[1::-1]) or render(*a))
    for cached in (lettering.text, lettering.shortened, chart._picture):
        cached.cache_clear()
    rig.tap("ArrowRight " * 5)
    assert min(sizes)[0] >= 10, min(sizes)
    assert all(item["box"] for item in rig.state["menu"]["items"][:2])


@pytest.mark.parametrize(
    ("axis", "values", "most", "expected"),
    [
        (chart.COUNT, [0, 37], 6, ["0", "10", "20", "30", "40"]),
        (chart.COUNT, [0], 6, ["0", "1"]),
        (chart.COUNT, [12_345], 3, ["0", "10 000", "20 000"]),
        (chart.COUNT._replace(from_zero=False), [9, 11], 1, ["0", "20"]),
        (chart.TIME, [0, 100 * 60], 5, ["0:00", "0:30", "1:00", "1:30", "2:00"]),
        (chart.TIME._replace(from_zero=False), [-4400, -3700], 4, ["1:15", "1:10", "1:05", "1:00"]),
    ],
)
def test_an_axis_has_round_numbers(axis, values, most, expected):
    assert [axis.spell(mark) for mark in axis.marks(values, most)] == expected


def test_a_graph_is_not_drawn_again_for_every_move_of_the_mouse():
    Rig()
    shown = chart.Chart("Lines", (chart.Curve("You", ((0, 0), (60, 4)), (255, 255, 255)),))
    first, second = (chart.picture(shown, Rect(0, 0, 300, 200), 1) for _ in range(2))
    assert first[0][0] is second[0][0]


def test_the_trend_numbers_its_games_and_its_times():
    rig = sprint(8, sprint(16).storage)
    rig.tap("Escape")
    rig.choose("Main menu", "Records", "Sprint · 20 lines")
    trend = rig.screen.page().figure.args[0].trend
    games, mean, best = trend.curves
    assert ([x for x, _ in games.points], best.points) == ([1, 2], games.points[1:])
    assert trend.up.spell(best.points[0][1]) == rig.state["menu"]["note"][5:9]
    assert mean.points[1][1] == sum(y for _, y in games.points) / 2


def test_the_calendar_shows_the_whole_month_on_its_first_day(monkeypatch):
    monkeypatch.setattr(dates, "today", lambda: dates.day_of(2027, 8, 1))
    rig = Rig()
    rig.choose("Records", "Calendar", "2")
    assert rig.labels == ["Play today's", "Month", *map(str, range(1, 32))]
    assert rig.item("2")["detail"] == "This day has not come yet."


def test_a_daily_game_and_a_race_against_a_ghost_say_how_they_went():
    rig = Rig(daily="2026-12-30")
    rig.choose(rig.labels[0])
    rig.run(2000)
    rig.top_out()
    rig.choose("Results")
    [remark] = rig.screen._session.remarks(Topic.RESULT)
    assert (rig.state["verdict"]["title"], rig.state["verdict"]["notes"][0]) == (
        "Daily · 30 Dec",
        remark,
    )

    rig = sprint(8)
    best = rig.state["verdict"]["headline"]
    rig.tap("Escape")
    rig.choose("Main menu", "Records", "Sprint · 20 lines", "Race your best")
    rig.run(600)
    rig.choose(rig.labels[0])
    rig.run(2000)
    rig.top_out()
    rig.choose("Results")
    assert rig.state["verdict"]["notes"][0] == f"Short of your own {best}"
