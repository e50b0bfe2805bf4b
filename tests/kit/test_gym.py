import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import game
from game.gym import as_bot

ID = "game.gym:TetraGlow-v1"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("actions", ["placements", "moves", "buttons"])
@pytest.mark.parametrize("mode", ["tetraglow", "classic", "dig"])
def test_it_passes_check_env(actions, mode):
    check_env(gymnasium.make(ID, actions=actions, mode=mode, features=True).unwrapped)


@pytest.mark.parametrize("mode", ["tetraglow", "classic", "marathon"])
def test_every_placement_is_a_real_move_with_the_features_of_its_result(mode):
    env = gymnasium.make(ID, mode=mode, features=True, reward="lines")
    dice, lines = np.random.default_rng(1), 0
    for seed in range(6):
        (observation, info), is_over = env.reset(seed=seed), False
        assert (
            env.unwrapped.game.describe()["players"][0]["next"]
            == game.new_game(mode, seed=seed).describe()["players"][0]["next"]
        )
        while not is_over:
            worth = info["features"] @ [1, -1, -1, -0.3] + dice.normal(0, 3 + seed, 80)
            action = np.where(observation["action_mask"], worth, -np.inf).argmax()
            before, features = env.unwrapped.game.position(), info["features"][action]
            observation, reward, is_over, _, info = env.step(action)
            now = env.unwrapped.game.position()
            moves = [move for move in before.moves() if before.after(move).field == now.field]
            assert reward in {move.lines for move in moves}
            steps = np.abs(np.diff(now.heights)).sum()
            assert list(features) == [reward, sum(now.heights), now.holes, steps]
            lines, is_over = lines + reward, is_over or info["pieces"] > 60
    assert lines > 10


@pytest.mark.filterwarnings("ignore:.*out of date")
def test_the_mask_has_each_drop_once_and_in_version_0_an_illegal_action_ends_the_episode():
    env = gymnasium.make("game.gym:TetraGlow-v0", queue="OT")
    observation, _ = env.reset(seed=0)
    assert (observation["action_mask"][:40].sum(), observation["action_mask"][40:].sum()) == (9, 34)
    assert list(observation["pieces"][:3]) == [2, 0, 3]
    _, reward, is_over, _, info = env.step(9)
    assert (reward, is_over, info["illegal"], info["pieces"]) == (0, True, True, 0)


@pytest.mark.parametrize(
    ("queue", "action", "field"),
    [
        ("O", 39, ["........OO"] * 2),
        ("I", 35, [".....I...."] * 4),
        ("OT", 49, ["........T.", ".......TTT"]),
    ],
)
def test_a_forbidden_action_plays_the_nearest_legal_one(queue, action, field):
    env = gymnasium.make(ID, queue=queue)
    env.reset(seed=0)
    _, _, is_over, _, info = env.step(action)
    assert (is_over, info["illegal"], env.unwrapped.game.field.picture()) == (False, True, field)


@pytest.mark.parametrize("actions", ["placements", "moves"])
def test_an_agent_that_ignores_the_mask_plays_whole_games_and_gains_by_lasting(actions):
    env, dice, rewards = gymnasium.make(ID, actions=actions), np.random.default_rng(0), []
    for seed in range(4):
        (observation, _), is_over = env.reset(seed=seed), False
        while not is_over:
            action, before = dice.integers(env.action_space.n), env.unwrapped.game.position()
            promised = observation["outcomes"][action] * 4
            observation, reward, is_over, _, info = env.step(action)
            assert observation in env.observation_space
            assert promised[1] == min(16, env.unwrapped.game.position().holes - before.holes)
            rewards.append(reward)
        assert (env.unwrapped.game.status, info["pieces"] > 12) == ("lost", True)
    assert np.mean(rewards) > 0


@pytest.mark.parametrize(
    ("reward", "expected"),
    [
        ("lines", 2),
        ("pieces", 1),
        ("attack", 4),
        ("shaped", 3 + 0.25 + 0.05 * 4),
        (lambda step: sum(event.spin == "full" for event in step.events), 1),
    ],
)
def test_a_t_spin_can_be_played_for_each_reward(reward, expected):
    field = ["####......", "###...####", "####.#####"]
    env = gymnasium.make(
        ID, actions="moves", mode="marathon", field=field, queue="T", reward=reward
    )
    observation, _ = env.reset(seed=0)
    action = observation["outcomes"][:, 5].argmax()
    assert env.unwrapped.moves[action].spin == "full"
    assert env.step(action)[1] == pytest.approx(expected)


@pytest.mark.parametrize("actions", ["placements", "moves"])
@pytest.mark.parametrize(
    "arguments",
    [
        {"mode": "retro"},
        {"mode": "arcade"},
        {"mode": "survival"},
        {"mode": "custom", "width": 6, "previews": 0, "rotation": "arika"},
        {"mode": "versus", "spins": "all", "still": True},
        {"mode": str(Path(__file__).parents[2] / "examples/pentominoes.py")},
    ],
    ids=lambda arguments: Path(arguments["mode"]).stem,
)
def test_each_step_places_one_piece_under_any_rules(arguments, actions):
    env = gymnasium.make(ID, actions=actions, render_mode="rgb_array", **arguments)
    observation, _ = env.reset(seed=1)
    for placed in range(1, 13):
        before = env.unwrapped.game.position()
        observation, _, is_over, _, info = env.step(tidiest(observation))
        assert (info["pieces"], is_over, observation in env.observation_space) == (placed, 0, 1)
    assert env.unwrapped.game.position().field != before.field
    assert env.render().shape[1] == 16 * before.rules.width


def test_a_seed_given_to_make_is_that_of_the_first_episode():
    env = gymnasium.make(ID, seed=3)
    queues = [(env.reset(), env.unwrapped.game.players[0].queue)[1] for _ in range(2)]
    assert queues[0] == game.new_game(seed=3).players[0].queue != queues[1]


def test_options_of_reset_may_not_change_the_spaces():
    env = gymnasium.make(ID, mode="marathon")
    assert env.reset(options={"mode": "dig", "rows": 18})[0] in env.observation_space
    for mode, words in (("classic", "must not change the field"), ("versus", "for one player")):
        with pytest.raises(ValueError, match=words):
            env.reset(options={"mode": mode})


def test_its_spec_is_json_and_sets_a_limit_that_ends_good_play():
    spec = gymnasium.envs.registration.EnvSpec.from_json(gymnasium.make(ID).spec.to_json())
    assert gymnasium.make(spec).spec.max_episode_steps == 10_000


def tidiest(observation):
    return (observation["outcomes"] @ [1, -4, -0.5, -2, 0, 0]).argmax()


@pytest.mark.parametrize("actions", ["placements", "moves"])
def test_an_agent_as_a_bot_sees_what_it_saw_in_training_and_plays_the_same(actions):
    env, seen = gymnasium.make(ID, actions=actions, mode="marathon"), []
    choose = as_bot(lambda observation: seen.append(observation) or tidiest(observation), env)
    observation, _ = env.reset(seed=2)
    for _ in range(30):
        position = env.unwrapped.game.position()
        move = choose(position)
        assert all(np.array_equal(seen[-1][key], observation[key]) for key in observation)
        observation, *_ = env.step(tidiest(observation))
        assert position.after(move).field == env.unwrapped.game.position().field


def test_an_agent_as_a_bot_plays_another_mode_of_the_same_width():
    env = gymnasium.make(ID)
    choose = as_bot(lambda seen: tidiest(seen) if seen in env.observation_space else None, env)
    sprint = game.new_game("sprint", lines=20)
    while sprint.status == "playing":
        sprint.play(choose(sprint.position()))
    assert sprint.status == "won"
    with pytest.raises(ValueError, match="another width"):
        choose(game.new_game("doubles").position())


def test_buttons_play_the_games_own_ticks():
    env, twin = gymnasium.make(ID, actions="buttons"), game.new_game(seed=3)
    env.reset(seed=3)
    for action in np.random.default_rng(0).integers(9, size=60):
        observation, *_ = env.step(action)
        twin.step((0, *game.Button)[action])
    assert (env.unwrapped.game.checksum(), (observation["field"] == 2).sum()) == (
        twin.checksum(),
        4,
    )


def test_both_renderings_show_the_field():
    text, picture = (
        gymnasium.make(ID, render_mode=way, field=["ZZ#......."]) for way in ("ansi", "rgb_array")
    )
    text.reset(seed=0), picture.reset(seed=0)
    assert text.render().splitlines()[-2] == "ZZ#......."
    assert picture.render().shape == (24 * 16, 160, 3)
    assert picture.render()[-4, 4].argmax() == 0


def test_it_is_pickled_and_runs_in_other_processes():
    env = gymnasium.make(ID)
    env.reset(seed=1)
    assert (
        pickle.loads(pickle.dumps(env.unwrapped.game)).checksum() == env.unwrapped.game.checksum()
    )
    fields = []
    for way in ("sync", "async"):
        envs = gymnasium.make_vec(ID, 2, way)
        envs.reset(seed=5)
        fields.append(envs.step([0, 1])[0]["field"])
        assert envs.get_attr("game")[1].players[0].pieces == 1
        envs.close()
    assert np.array_equal(*fields)


def test_the_learning_loop_improves():
    script = Path(__file__).parents[2] / "examples/learn.py"
    rows = re.findall(
        r"Round \d+: +([\d.]+)", subprocess.check_output([sys.executable, script], text=True)
    )
    assert float(rows[0]) < 25 < 70 < float(rows[-1])


@pytest.mark.parametrize("chains", ["growing", "surge"])
def test_the_reward_for_attack_counts_a_long_chain(chains):
    rules = {"mode": "versus", "still": True, "chains": chains, "combo_table": "none"}
    start = {"field": ["#########."] * 18, "queue": "I" * 9, "back_to_back": True}
    env = gymnasium.make(ID, actions="moves", reward="attack", **start, **rules)
    env.reset(seed=0)
    for _ in range(5):
        action, move = max(enumerate(env.unwrapped.moves), key=lambda pair: pair[1].lines)
        assert env.step(action)[1] == move.attack
