"""Plans a page's column: what is pinned at the top, what scrolls, and what is pinned at the foot.

Headings, notes and figures are pinned while they leave room for the items. Otherwise they scroll
with the list, so that nothing has to be cut or shrunk out of sight.
"""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.view.menus import strips
from game.view.menus.metrics import Metrics
from game.view.menus.page import Item, Page
from game.view.menus.rows import Row, RowPlan, folded, grouped
from game.view.menus.strips import Strip, height_of
from game.view.render.canvas import Sprite
from game.view.render.colours import GOLD, MUTED, TEXT
from game.view.render.viewport import Viewport

_WIDTHS = {"list": 560, "home": 480, "banner": 372}
_FOLDED_WIDTH = 720
_LEAST_CARD_UNITS = 44
_FOOTER_SIZES = (13.5, 12)  # The usual size, and the one for a text that needs more lines.
_MOST_FOOTER_SHARE = 0.2  # Of the window's height.
_LEAST_FIGURE_UNITS = 100  # A figure scrolls rather than be made lower than this.
_NARROWEST_FIGURE_UNITS = 235  # A figure grows with the text only while it stays this wide.


class Column:
    """A page as strips. `pinned` stand above `scrolling`, which have `room` pixels to show in."""

    def __init__(
        self, page: Page, viewport: Viewport, draw_row: Callable[[Row, Rect], list[Sprite]]
    ) -> None:
        self._page, self._area = page, viewport.safe
        self.metrics = Metrics.of(viewport)
        self._is_enlarged = viewport.text_scale > 1
        self.padding = 0
        if page.style == "banner":
            self.padding = self.metrics.px(12 if self.metrics.is_short else 22)
        plan, rows = self._arrange()
        self.metrics, self.width = plan.metrics, plan.width
        self.rows = [[place.item for place in row.places] for row in rows]
        self.pinned = self._title_bar(plan)
        self.room = self._area.height - self.metrics.px(12) - 2 * self.padding
        self.room -= height_of(self.pinned)
        self.scrolling = [
            Strip(row.height + plan.gap, partial(draw_row, row), tuple(items))
            for row, items in zip(rows, self.rows, strict=True)
        ]
        # What is pinned must leave this much for the list.
        self._least_room = sum(sorted(strip.height for strip in self.scrolling)[-2:])
        if page.figure_is_pinned and self._is_enlarged:
            self._least_room += min(self.metrics.text_px(page.figure_units), self.room // 3)
        self.footer_height = 0
        if page.style != "banner" and not page.fits:
            self._add_footer()
        self._add_lead(plan)

    def _plan(self, metrics: Metrics, is_folded: bool = False) -> RowPlan:
        page, px = self._page, metrics.px
        groups = grouped(page.items)
        most = self._area.width - px(20) - 2 * self.padding
        return RowPlan(
            page.items,
            folded(page.items, groups) if is_folded else groups,
            metrics,
            min(metrics.text_px(_FOLDED_WIDTH if is_folded else _WIDTHS[page.style]), most),
            gap=px(4 if metrics.is_short else 7),
            card_height=px(56 if metrics.is_short else 78),
        )

    def _title_bar(self, plan: RowPlan) -> list[Strip]:
        is_list = self._page.style == "list"
        return [strips.title_bar(self._page.title, plan.width, plan.metrics)] if is_list else []

    def _heading(self, plan: RowPlan) -> list[Strip]:
        return strips.heading(self._page, plan.width, self._area.width, plan.metrics)

    def _room_for_rows(self, plan: RowPlan, margin_units: int) -> int:
        above = height_of(self._title_bar(plan) + self._heading(plan))
        return self._area.height - above - plan.metrics.px(margin_units)

    def _all_fit(self, plan: RowPlan, rows: list[Row], margin_units: int) -> bool:
        needed = sum(row.height + plan.gap for row in rows)
        return needed <= self._room_for_rows(plan, margin_units)

    def _arrange(self) -> tuple[RowPlan, list[Row]]:
        """Choose the rows. Home and a page that `fits` get more compact rather than scroll."""
        page, metrics, area = self._page, self.metrics, self._area
        plan = self._plan(metrics)
        rows = plan.rows()
        if page.style == "home" and not self._all_fit(plan, rows, 64):
            plan = self._plan(metrics._replace(is_short=True))
            # A new player's home is never folded, so that it matches the menu shown during loading.
            can_fold = not page.items[0].piece and area.width > metrics.text_px(_FOLDED_WIDTH)
            if can_fold and not self._all_fit(plan, plan.rows(), 36):
                plan = self._plan(plan.metrics, is_folded=True)
        elif page.fits and not self._all_fit(plan, rows, 12):
            plan = self._compact(is_folded=area.width > area.height)
        else:
            return plan, rows
        return plan, plan.rows()

    def _compact(self, is_folded: bool) -> RowPlan:
        """Return a plan whose cards and gaps are as low as it takes to show every card."""
        plan, px = self._plan(self.metrics, is_folded), self.metrics.px
        count, least = len(plan.groups), max(px(_LEAST_CARD_UNITS), self.metrics.target)
        if count * (least + px(8)) > self._room_for_rows(plan, 12):
            plan = self._plan(self.metrics._replace(is_short=True), is_folded)
        pitch = self._room_for_rows(plan, 12) // count
        gap = plan.gap if self._is_enlarged else min(plan.gap, max(1, pitch - least))
        height = max(px(_LEAST_CARD_UNITS), min(pitch - gap, px(78)))
        return plan._replace(gap=gap, card_height=height)

    def _add_lead(self, plan: RowPlan) -> None:
        """Add the heading, the note and the figure. Once one of them scrolls, the rest do too."""
        page, metrics, lead = self._page, self.metrics, list[Strip]()
        colour = GOLD if page.style == "banner" else TEXT
        note = strips.lines(page.note, metrics.text_px(15), self.width, colour, metrics.px(10))
        if self._is_enlarged:
            half = min(self.room // 2, height_of(self.scrolling))
            self._least_room = max(self._least_room, half)
        for part in (self._heading(plan), note):
            if lead or height_of(part) > self.room - self._least_room:
                lead += part
            else:
                self._pin(part)
        # A first item that steps, such as the one that turns Results' sheets, leads the figure.
        above = 1 if page.items and page.items[0].adjust else 0
        # Enlarged figures differ in height, and pinning some would move that item at each step.
        can_pin = not (lead or (above and self._is_enlarged))
        figure = self._add_figure(can_pin) if page.figure else []
        self.scrolling = lead + self.scrolling[:above] + figure + self.scrolling[above:]

    def _pin(self, part: list[Strip]) -> None:
        self.pinned += part
        self.room -= height_of(part)

    def _add_figure(self, can_pin: bool) -> list[Strip]:
        """Pin the figure, lower than it would like if need be, or else return it to be scrolled."""
        page, metrics, after = self._page, self.metrics, self.metrics.px(10)
        spare = max(0, self.room - height_of(self.scrolling[: page.least_rows]))
        if page.figure_is_pinned:
            height = min(spare, metrics.text_px(page.figure_units))
            self._pin(strips.whole_figure(page, height, metrics.text_unit, after))
            return []
        unit = max(metrics.unit, min(metrics.text_unit, self.width / _NARROWEST_FIGURE_UNITS))
        wanted, least = round(page.figure_units * unit), metrics.px(_LEAST_FIGURE_UNITS)
        if self._is_enlarged:
            wanted = (
                round(page.figure_needs(self.width, unit)) + after if page.figure_needs else wanted
            )
            least = wanted
            spare = self.room - self._least_room
        if can_pin and spare >= min(wanted, least):
            self._pin(strips.whole_figure(page, min(wanted, spare), unit, after))
            return []
        (figure,) = strips.whole_figure(page, max(1, wanted), unit, after)
        return strips.sliced(figure, self.width, metrics.target)

    @property
    def _footer_width(self) -> int:
        across = self._area.width - self.metrics.px(32)
        return across if self.metrics.is_short else self.width

    def _add_footer(self) -> None:
        """Leave room at the foot for any item's detail, or else put each under its item."""
        page, metrics = self._page, self.metrics
        is_low = metrics.is_short and self._area.width > self._area.height
        small = metrics.text_px(_FOOTER_SIZES[1])
        texts = {page.footer, *map(_detail_of, page.items)}
        count = max(len(strips.wrapped(words, small, self._footer_width)) for words in texts)
        usual = (
            metrics.text_px(24 if is_low else 52)
            if any(texts)
            else metrics.px(24 if is_low else 52)
        )
        height = max(usual, count * round(small * 1.2) + metrics.px(8))
        if height <= min(self._area.height * _MOST_FOOTER_SHARE, self.room - self._least_room):
            self.footer_height = height
            self.room -= height
            return
        as_lines = partial(
            strips.lines, size=small, width=self.width, colour=MUTED, after=metrics.px(10)
        )
        rows, self.scrolling = self.scrolling, []
        for row in rows:
            self.scrolling.append(row)
            for item in (page.items[index] for index in row.items):
                # A grid's details would part its rows. They are its note, once a cell is chosen.
                self.scrolling += as_lines("" if item.cell else _detail_of(item))
        self.scrolling += as_lines(page.footer)

    def footer(self, selected: Item, area: Rect) -> list[Sprite]:
        """Return the pinned footer: the selected item's detail, or else the page's own words."""
        metrics, words = self.metrics, _detail_of(selected) or self._page.footer
        gap, sprites = metrics.px(3 if metrics.is_short else 8), []
        for units, ems in zip(_FOOTER_SIZES, (1.4, 1.2), strict=True):
            size = metrics.text_px(units)
            lines, pitch = (
                strips.lines(words, size, self._footer_width, MUTED, 0),
                round(size * ems),
            )
            if gap + len(lines) * pitch <= area.height:
                break
        for number, line in enumerate(lines):
            sprites += line.draw(area.move(0, gap + number * pitch))
        return sprites


def _detail_of(item: Item) -> str:
    """Return what the footer says of an item. A card shows its own detail."""
    return "" if item.piece else item.detail
