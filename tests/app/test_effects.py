"""Each skilful move has its own sound and motion, and none hides the field or flashes too often."""

from itertools import pairwise
from math import inf

import numpy as np
import pygame
import pytest

from game import Button, new_game
from game.audio.sounds import sounds_for
from game.engine.board.field import Field
from game.engine.events import Event
from game.screens.play.cues import Cues
from game.view.board.effects import FLASHES_A_SECOND
from game.view.board.effects.callouts import Word
from game.view.board.effects.clips import Clip, Playlist
from game.view.board.stage import Stage, Style
from game.view.render.canvas import ADD, bounds, opaque
from game.view.render.colours import GOLD
from game.view.render.viewport import Viewport
from tests import feats
from tests.remote import playing, room_of
from tests.rig import Rig

PHONE, DESKTOP = (360, 640), (960, 540)


def playlist(rig):
    return rig.session.stage._arenas[0].effects.playlist


def film(rig, frames=100):
    """Return the sprites of the first well's effects, for each frame."""
    pictures = []
    for _ in range(frames):
        pictures.append(playlist(rig).sprites(rig.now_ms))
        rig.frame()
    return pictures


def heard(rig):
    return [name for name, _ in rig.host.played]


def cells_of(stage, rules):
    rows = range(rules.visible_rows + 2)
    return [stage.cell_rect(x, y) for x in range(rules.width) for y in rows]


def ink(sprite):
    return sprite[0].get_bounding_rect(128).move(sprite[1])


@pytest.mark.parametrize("name", feats.FEATS)
def test_a_move_has_its_sounds_and_only_adds_light_to_the_field(name):
    rig = feats.before(name, size=PHONE)
    feats.make(rig)
    named = [
        each for each in heard(rig) if each != "spawn" and (name == "drop") == ("drop" in each)
    ]
    expected = feats.FEATS[name].sounds.split()
    assert named[: len(expected)] == expected
    assert rig.host.played[0][1] == rig.app.ui.speaker.volume  # The chief sound is not turned down.
    cells = cells_of(rig.session.stage, rig.game.rules)
    sprites = {sprite for picture in film(rig) for sprite in picture}
    assert any(sprite[3] == ADD for sprite in sprites)
    assert [ink(it) for it in sprites if it[3] != ADD and ink(it).collidelist(cells) >= 0] == []
    assert not playlist(rig).busy


def motion_of(*events, view="neon", mode="marathon"):
    """Return where a move's effects put their light, step by step."""
    rules = new_game(mode).rules
    stage = Stage(Viewport(320, 320, 1), rules, Style(view))
    stage.notice(list(events), 0)
    clips = stage._arenas[0].effects.playlist
    steps = (clips.sprites(now_ms) for now_ms in range(0, 1500, 33))
    return [tuple(box) for step in steps for box in bounds(it for it in step if it[3] == ADD)]


def event(kind, **details):
    return Event(0, 0, kind, **details)


T_CELLS = ((3, 1), (4, 1), (5, 1), (4, 0))
LOCK = event("lock", piece="T", cells=T_CELLS)
GROWING = {
    "drop": [[event("drop", piece="T", cells=T_CELLS, distance=n)] for n in (2, 8, 16)],
    "spin": [
        [LOCK, event("spin", spin=spin, lines=lines)]
        for spin, lines in [("mini", 0), ("mini", 1), ("full", 1), ("full", 2), ("full", 3)]
    ],
    "combo": [[event("clear", rows=(0,), combo=n)] for n in (1, 4, 9)],
    "chain": [[event("chain", level=n)] for n in (1, 2, 5)],
    "danger": [[event("danger", level=n)] for n in (1, 2)],
    **{
        kind: [[event(kind, lines=n)] for n in (1, 3, 8)]
        for kind in ("cancel", "incoming", "garbage")
    },
}


@pytest.mark.parametrize("view", ["neon", "flat"])
def test_each_kind_of_motion_is_its_own_and_grows(view):
    Rig()
    seen = set()
    for name, moves in GROWING.items():
        motions = [motion_of(*events, view=view) for events in moves]
        areas = [sum(width * height for *_, width, height in motion) for motion in motions]
        assert (name, areas) == (name, sorted(set(areas) - {0}))
        seen.update(map(tuple, motions))
    assert len(seen) == sum(map(len, GROWING.values()))


def test_classic_stays_plain():
    Rig()
    single = event("clear", lines=1, rows=(0,), row_kinds=("Z" * 10,))
    plain, rich = (
        motion_of(LOCK, clear, view="flat", mode="classic")
        for clear in (single, single._replace(combo=4, perfect=True))
    )
    assert plain == rich


@pytest.mark.parametrize("size", [(320, 568), (844, 390), DESKTOP])
@pytest.mark.parametrize(
    "link",
    [
        {"mode": "classic"},
        {"mode": "arcade"},
        {"mode": "combo"},
        {"mode": "doubles", "view": "flat"},
        {"mode": "survival", "view": "flat"},
        {"mode": "versus", "view": "flat"},
        {"mode": "versus", "view": "flat", "seats": 5},
    ],
    ids=str,
)
def test_words_stand_clear_of_the_field_the_trays_and_the_spotlight(size, link):
    rig = Rig(size=size, **link)
    stage = rig.session.stage
    arena, station = stage._arenas[0], stage.layout.main
    taken = [
        *cells_of(stage, rig.game.rules),
        station.hold,
        station.queue,
        *bounds(arena._spotlight),
    ]
    for count in (1, 3, 6):
        words = [Word("PERFECT CLEAR", GOLD, 1.3), *(Word(f"{n} BLOCKED", GOLD) for n in range(5))]
        arena.reset()
        arena.call_out(words[:count], 0)
        boxes = list(map(ink, arena.effects.playlist.sprites(400)))
        assert boxes
        assert [box for box in boxes if box.collidelist(taken) >= 0] == []
        assert all(rig.app.canvas.frame.get_rect().contains(box) for box in boxes)


@pytest.mark.parametrize("name", ["drop", "spin-double", "rise", "danger", "everything"])
def test_calm_has_words_and_sounds_but_no_motion(name):
    rig = feats.before(name, calm=True, view="flat")
    feats.make(rig)
    sprites = {sprite for picture in film(rig, 60) for sprite in picture}
    assert not any(sprite[3] == ADD for sprite in sprites)
    assert bool(sprites) == (name in ("spin-double", "everything"))
    assert feats.FEATS[name].sounds.split()[0] in heard(rig)


@pytest.mark.parametrize("every_frames", [4, 10, 17])
@pytest.mark.parametrize("name", ["drop", "quad", "spin-double", "rise", "everything"])
def test_no_part_of_the_screen_flashes_more_than_three_times_a_second(name, every_frames):
    """The same move is repeated. A flash is a rise and fall of a tenth in luminance.

    Luminance is averaged over squares of a fifth of the well's height, on a dark ground.
    """
    rig = feats.before(name, size=(320, 480))
    stage, events = rig.session.stage, []
    stage.notice, notice = (lambda shown, _: events.extend(shown)), stage.notice
    feats.make(rig)
    stage.reset()
    side, frame, levels = stage.layout.main.cell * 4, opaque((320, 480)), []
    for number in range(120):
        now_ms = 9000 + number * rig.frame_ms
        if number % every_frames == 0:
            notice(events, now_ms)
        frame.fill((20, 24, 50))
        frame.blits(playlist(rig).sprites(now_ms))
        small = pygame.surfarray.array3d(pygame.transform.smoothscale_by(frame, 1 / side))
        levels.append(((small / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)).ravel())
    for square in np.transpose(levels):
        flashes = rises(square)
        later = flashes[FLASHES_A_SECOND:]
        assert all(last - first >= 60 for first, last in zip(flashes, later, strict=False))


def rises(levels):
    """Return the frames in which a level has risen by a tenth, after falling by as much."""
    frames, extreme, is_high = [], levels[0], False
    for number, level in enumerate(levels):
        if (extreme - level if is_high else level - extreme) >= 0.1:
            is_high, extreme = not is_high, level
            frames += [number] if is_high else []
        extreme = max(extreme, level) if is_high else min(extreme, level)
    return frames


def test_wide_lights_start_at_most_three_times_a_second():
    Rig()
    stage = Stage(Viewport(320, 320, 1), new_game().rules, Style("neon"))
    effects, cell, flashes = stage._arenas[0].effects, stage.layout.main.cell, []
    for now_ms in range(0, 3000, 100):
        g = new_game("tetraglow", queue="I", field=["###....###"] * (now_ms % 200 // 100))
        stage.reset()
        effects.notice(g.step(Button.HARD), now_ms)
        if any(box.height > cell / 2 for box in bounds(effects.playlist.sprites(now_ms))):
            flashes.append(now_ms)
    assert len(flashes) > 5
    assert all(later - first > 1000 for first, later in zip(flashes, flashes[3:], strict=False))


def test_a_clip_is_drawn_once_a_step_and_sleeps_between():
    clips, shares, now_ms, frames = Playlist(), [], 0, 0
    clips.add(0, Clip(lambda share: shares.append(share) or [], 4, 3, delay_frames=2))
    while clips.still_ms(now_ms) < inf:
        now_ms += clips.still_ms(now_ms) - 1  # The page wakes a little early.
        frames += clips.advance(now_ms)
        clips.sprites(now_ms)
    assert (shares, frames) == ([0, 0.25, 0.5, 0.75], 5)


@pytest.mark.parametrize(("name", "most"), [("drop", 3), ("single", 15)])
def test_ordinary_play_changes_the_effects_in_few_frames(name, most):
    rig = feats.before(name, view="flat")
    feats.make(rig)
    pictures = film(rig)
    assert 1 + sum(a != b for a, b in pairwise(pictures)) <= most


def test_a_chain_climbs_until_a_plain_clear_breaks_it():
    cues, game = Cues(), new_game()
    links = [True] * 6 + [False, True]
    clears = [event("clear", lines=4, back_to_back=it) for it in links]
    chains = [sounds_for(cues.added_to([clear], game))[1:] for clear in clears]
    assert chains == [[f"chain{n}"] if n else [] for n in (1, 2, 3, 4, 5, 5, 0, 1)]


def test_danger_warns_as_the_stack_rises_and_again_only_after_relief():
    cues, game, warnings = Cues(), new_game("marathon"), []
    for height in (13, 14, 13, 14, 16, 17, 15, 16, 11, 14):
        game.players[0].field = Field(10, game.rules.height).raised([0] * height)
        warnings += [(height, it.level) for it in cues.added_to([LOCK], game)[1:]]
    assert warnings == [(14, 1), (16, 2), (14, 1)]


def test_a_sonic_drop_has_no_lock_in_its_sound():
    assert sounds_for([event("drop", distance=9)]) == ["sonic"]


@pytest.mark.parametrize(("seat", "target", "shown"), [(0, 2, True), (2, 0, True), (1, 2, False)])
def test_in_a_crowd_only_your_attacks_and_those_at_you_are_shown(seat, target, shown):
    stage = Stage(Viewport(640, 360, 1), new_game("versus", seats=4).rules, Style("flat", focus=0))
    stage.show_attack(Event(0, seat, "attack", lines=4), target, 0)
    assert bool(stage._arenas[0].effects.playlist.sprites(150)) == shown


@pytest.mark.parametrize("players", [2, 3])
def test_online_an_attack_is_seen_and_heard_at_both_ends(players, monkeypatch):
    rigs, bolts = room_of(players), []
    playing(*rigs)
    sender, receiver = rigs[:2]
    monkeypatch.setattr(
        Stage, "show_attack", lambda stage, it, target, _: bolts.append((stage, it.seat, target))
    )
    games = [rig.session.clock.wells.match_of(0).game for rig in rigs]
    landing = games[0].ghost(games[0].players[0]).cells()
    gaps = [(x, 0) for x in range(10) if (x, 0) not in landing]
    for game in games:  # The first piece now goes on with a long combo, on every device.
        game.players[0].field = game.players[0].field.with_cells(gaps, "#")
        game.players[0].clears_in_a_row = 9
    sender.tap("Space")
    sender.run(1000)
    kinds = [{name[:-1] for name in heard(rig)} & {"attack", "incoming"} for rig in rigs]
    assert kinds == [{"attack"}, {"incoming"}, set()][:players]
    assert (sender.session.stage, 0, 1) in bolts
    assert (receiver.session.stage, players - 1, 0) in bolts


def test_the_countdown_hides_nothing():
    rig = Rig(mode="dig")
    rig.session.phase.run(countdown=True)
    sprites = {sprite for picture in film(rig, 110) for sprite in picture}
    assert {sprite[3] for sprite in sprites} == {ADD}


def test_high_contrast_has_no_comets_and_no_fireworks():
    def lights(mode, theme, start):
        stage = Stage(Viewport(*DESKTOP, 1), new_game(mode).rules, Style("flat", theme=theme))
        start(stage)
        return stage._arenas[0].effects.playlist.busy

    def attack(stage):
        stage.show_attack(Event(0, 0, "attack", lines=4), 1, 0)

    def win(stage):
        stage.notice([Event(0, 0, "end", status="won")], 0)

    for mode, start in (("versus", attack), ("doubles", win)):
        assert (lights(mode, "", start), lights(mode, "contrast", start)) == (True, False)
