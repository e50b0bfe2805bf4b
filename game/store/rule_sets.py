"""The rule sets that the player has named and kept."""

from typing import Any, TypedDict

from game.language import phrase_in, tr_count
from game.store.document import Document


class RuleSet(TypedDict):
    """A mode's options and starting field, under a name."""

    name: str
    mode: str
    options: dict[str, Any]  # Only those that are not the default.
    field: list[str]


class RuleSets(Document[RuleSet]):
    """A key is the query of the link that opens the rules, so equal rules are kept once."""

    name = "rule_sets"
    contents = phrase_in("what is stored", "rule sets")

    def counted(self, count: int) -> str:
        return tr_count("{count} rule set", "{count} rule sets", count)

    def is_valid(self, key: str, value: Any) -> bool:
        match value:
            case {"name": str(), "mode": str(), "options": dict(), "field": list(rows)}:
                return all(isinstance(row, str) for row in rows)
        return False

    def imports(self, key: str, value: RuleSet) -> bool:
        """Keep this device's name for rules that a backup has under another."""
        return key not in self.values

    def keep(self, key: str, rule_set: RuleSet) -> None:
        """Keep a rule set, or give a kept one another name."""
        self.update({key: rule_set})

    def of(self, mode: str) -> list[RuleSet]:
        """Return a mode's rule sets, by name."""
        kept = (each for each in self.values.values() if each["mode"] == mode)
        return sorted(kept, key=lambda each: each["name"].lower())
