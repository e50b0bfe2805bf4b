"""Fumen against npm's `tetris-fumen`. It lives here as it needs Node.js and a download."""

import json
import random
import shutil
import subprocess

import pytest

from game import FumenPage, from_fumen, new_game, read_fumen, to_fumen, write_fumen
from tests.browser.packages import npm_install

PACKAGE = "tetris-fumen@1.1.3"
DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
COMMENTS = ["PC 50%", "テト譜 & more", "#Q=[](T)IOSZJL", "#Q=[S](Z)LJ;next", "long " * 30, ""]

# Each job is a fumen, or pages to make one from. The answer is the fumen, its fields, and each
# page's piece, cells and comment.
SCRIPT = """
const { decoder, encoder, Field } = require("tetris-fumen");
const theirs = (cells) => cells.replaceAll(".", "_").replaceAll("#", "X");
const ours = (cells) => cells.replaceAll("_", ".").replaceAll("X", "#");
const page = ({ rows, garbage = "..........", ...rest }) =>
  rows ? { ...rest, field: Field.create(theirs(rows.join("")), theirs(garbage)) } : rest;
const rowsOf = ({ field }) => ours(field.str({ garbage: false })).match(/.{10}/g) ?? [];
const aboutOf = (each) => [
  each.operation?.type ?? null,
  each.operation ? each.mino().positions().map(({ x, y }) => [x, y]) : [],
  each.comment,
];
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(jobs.map((job) => {
  const text = typeof job === "string" ? job : encoder.encode(job.map(page));
  const pages = decoder.decode(text);
  return [text, pages.map(rowsOf), pages.map(aboutOf)];
})));
"""


@pytest.fixture(scope="module")
def oracle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fumen")

    def run(name, *arguments, stdin=""):
        program = shutil.which(name)
        if program is None:
            pytest.fail(f"No {name}: install Node.js 18 or later, with npm.", pytrace=False)
        command = [program, *arguments]
        done = subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    npm_install(folder, PACKAGE)
    return lambda jobs: json.loads(run("node", "--eval", SCRIPT, stdin=json.dumps(jobs)))


def random_row(rng):
    return "".join(rng.choices(rng.choice([".ILOZTJS#", "ILOZTJS#", "....#", ".####"]), k=10))


def random_field(rng):
    height = rng.choice([0, 1, 4, 12, 23])
    return ["T" + random_row(rng)[1:] if y == 0 else random_row(rng) for y in range(height)]


def random_page(rng):
    odds = {"lock": 0.85, "rise": 0.2, "mirror": 0.2, "colorize": 0.5}
    page = {"flags": {flag: rng.random() < chance for flag, chance in odds.items()}}
    if rng.random() < 0.15:
        page |= {"rows": random_field(rng), "garbage": random_row(rng)}
    if rng.random() < 0.2:
        page["comment"] = rng.choice(COMMENTS)
    if rng.random() < 0.9:
        kind = rng.choice("IJLOSTZ")
        # As near the edges as every turn of the piece allows.
        reach = 2 if kind == "I" else 1
        page["operation"] = {
            "type": kind,
            "rotation": rng.choice(["spawn", "right", "reverse", "left"]),
            "x": rng.randint(reach, 9 - reach),
            "y": rng.choice([reach, rng.randint(reach, 22 - reach)]),
        }
    return page


def about(page):
    return page.piece, page.cells, page.comment


def in_order(theirs):
    piece, cells, comment = theirs
    return piece, tuple(sorted(map(tuple, cells))), comment


def played_pages(seed):
    """Random moves, with Hold, under a quiz or under comments."""
    rng = random.Random(seed)
    queue = "".join(rng.choices("IOTSZJL", k=12))
    game, pages = new_game("practice", queue=queue), []
    for placed in range(9):
        position = game.position()
        move = rng.choice([move for move in position.moves() if move.cells[0][1] < 10])
        page = FumenPage(list(position.field), move.piece, move.cells)
        if seed % 2:
            hold = position.hold or ""
            pages.append(page._replace(hold=hold, queue=queue[placed + len(hold) :]))
        else:
            pages.append(page._replace(comment=rng.choice(["PC 50%", "テト譜 😀", "", "é"])))
        game.play(move)
    return pages


def test_the_reference_reads_whole_pages_as_they_were_written(oracle):
    books = [played_pages(seed) for seed in range(40)]
    answers = oracle([write_fumen(book) for book in books])
    for book, (text, fields, abouts) in zip(books, answers, strict=True):
        assert fields == [page.field for page in book]
        for page, theirs in zip(book, abouts, strict=True):
            quiz = page.queue and f"#Q=[{page.hold}]({page.queue[0]}){page.queue[1:]}"
            comment = page.comment or quiz
            assert in_order(theirs) == (page.piece, page.cells, comment), text
        assert [page[4:] for page in read_fumen(text)] == [page[4:] for page in book]


def test_fields_agree_both_ways(oracle):
    rng = random.Random(1)
    books = [[random_field(rng) for _ in range(rng.randint(1, 5))] for _ in range(100)]
    books += [[["#########."]] * count for count in (2, 64, 65, 66, 140)]
    answers = oracle([[{"rows": field} for field in book] for book in books])
    for book, (text, fields, _) in zip(books, answers, strict=True):
        # The very same text, so the reference reads ours as it reads its own.
        assert to_fumen(book) == text
        assert from_fumen(text) == fields == book


def test_piece_sequences_agree_on_every_page(oracle):
    rng = random.Random(2)
    books = [[random_page(rng) for _ in range(rng.randint(1, 30))] for _ in range(100)]
    for text, fields, abouts in oracle(books):
        assert list(map(about, read_fumen(text))) == list(map(in_order, abouts)), text
        assert from_fumen(text) == fields, text
        assert from_fumen(text.replace("+", " ")) == fields, text
        assert from_fumen(text.replace("?", " ")) == fields, text


def test_version_110_agrees(oracle):
    # The reference cannot write this version, so the numbers are put together here.
    def number(value, digits):
        return "".join(DIGITS[value >> 6 * place & 63] for place in range(digits))

    rng = random.Random(3)
    texts = []
    for _ in range(30):
        text = "v110@" + "".join(number(rng.choice([8, 8, 9, 16]) * 220 + 3, 2) for _ in range(55))
        for page in range(10):
            position = rng.randint(2, 18) * 10 + rng.randint(2, 7)
            action = (rng.choice([0, 1, 2, 3, 16]) * 220 + position) * 32 + rng.randrange(32)
            text += ("7eA" if page else "") + number(action, 3)
        texts.append(text)
    for text, fields, _ in oracle(texts):
        assert from_fumen(text) == fields, text
