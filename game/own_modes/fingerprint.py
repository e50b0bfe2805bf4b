"""A short code for the rules in a mode's file, which changes when they are edited."""

import ast
import zlib
from collections.abc import Iterator

# The arguments of `Mode` that change how a mode is shown or offered, and never a game's result.
_PRESENTATION = {
    *("title", "summary", "emblem", "menu", "place", "hud", "medals", "aim", "look", "keys"),
    *("countdown", "briefing", "cheer", "ghost", "online", "presets"),
    *("theme", "camera", "panel_in_corner"),
}


def fingerprint(source: str) -> str:
    """Return six hexadecimal digits that stand for the code on which a file's rules depend.

    Comments, docstrings and layout do not count. Nor do the presentation arguments of the mode, or
    the imports, functions and constants that only they use.
    """
    tree = ast.parse(source)
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name("MODE")], ast.Call() as call):
                call.keywords = [it for it in call.keywords if it.arg not in _PRESENTATION]
    statements = [node for node in tree.body if not _is_beside_the_point(node)]
    used, kept = {"MODE"}, set[ast.stmt]()
    while more := {it for it in statements if _defined_by(it) in ("", *used)} - kept:
        kept |= more
        used |= {it.id for node in more for it in ast.walk(node) if isinstance(it, ast.Name)}
    words = [word for node in statements if node in kept for word in _words(node)]
    words += sorted(
        f"{getattr(node, 'module', '')}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (alias.asname or alias.name) in used
    )
    return f"{zlib.crc32(' '.join(words).encode()):08x}"[:6]


def _is_beside_the_point(node: object) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return True
        case ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False


def _defined_by(statement: ast.stmt) -> str:
    """Return the one name that a statement defines, or "" if it does anything else."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _words(node: object) -> Iterator[str]:
    """Spell out a syntax tree. Unlike `ast.dump`, this is the same in every version of Python."""
    if isinstance(node, list):
        for each in node:
            if not _is_beside_the_point(each):
                yield from _words(each)
    elif isinstance(node, ast.AST):
        yield f"{type(node).__name__}("
        for name, value in ast.iter_fields(node):
            if value is not None and value != []:
                yield name
                yield from _words(value)
        yield ")"
    else:
        yield ascii(node)
