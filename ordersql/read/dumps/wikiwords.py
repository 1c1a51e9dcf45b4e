"""The words that a link or a template shows. Templates are not expanded, but told by shape."""

import re

GAP = "\x05"  # something was dropped here: a space, if words would otherwise join
INLINE_START, INLINE_END = "\x06", "\x07"  # around words that are dropped if alone on their line

# These English names work on a wiki in any language.
_HIDDEN = {"file", "image", "category"}
_MEDIA = re.compile(r"(?i)\.(jpe?g|png|gif|svg|tiff?|webp|xcf|og[gva]|webm|mp3|wav|mid|pdf|djvu)$")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-zA-Z]+)*|simple")

# Notes, citations, pronunciations and icons have the shape of templates that carry prose.
_SILENT = re.compile(
    r"cit[aer].*|sfn.*|harv.*|efn.*|ref.*|note.*|rp?|cn|fact|ipa.*|pron.*|respell|audio.*|anchor|"
    r"coord.*|.*icon|bandiera|in lang|webarchive|wayback|dmoz|doi|is[bs]n|oclc|inflation.*"
)
_QUOTATION = re.compile(r"(block|c|r)?quot(e|ation)|citazione|citation bloc|zitat")
_FIRST_IS_SHOWN = re.compile(r"nihongo|ill|interlanguage link|abbr|tooltip|flag.*|as of")
_INLINE_LIST = re.compile(r"hlist|ubl|unbulleted list|cslist|comma separated entries")
_NUMBER = re.compile(r"[-+−]?\d[\d.,/+]*")
_RANGE_WORDS = {"-", "–", "to", "and", "or", "by", "x", "×"}
_LIST = re.compile(r"\n\W?[*#]")
_TEXT_KEYS = ("", "1", "2", "text", "quote")


def link_words(target: str, label: str, hidden: frozenset[str]) -> str:
    target = target.strip()
    prefix, colon, rest = target.partition(":")
    if not (prefix and colon):
        return label or target.lstrip(":")
    namespace = prefix.strip().lower().replace("_", " ")
    if namespace in _HIDDEN or namespace in hidden or _MEDIA.search(rest):
        return GAP
    if not label and _LANGUAGE.fullmatch(prefix):
        return GAP
    if rest.startswith(" "):  # a title with a subtitle
        return label or target
    # Another wiki, or a namespace under a name that the dump does not list.
    return _inline(label or (rest if prefix.islower() else target))


def template_words(name: str, arguments: list[tuple[str, str]]) -> str:
    """`arguments` are pairs of a key, which is empty for a positional one, and a value."""
    name, _, operand = name.strip().lower().replace("_", " ").partition(":")
    if name == "formatnum":
        return _inline(operand)
    values = [value for key, value in arguments if key.strip() in _TEXT_KEYS and value.strip()]
    if operand or not values:
        return GAP
    if _QUOTATION.fullmatch(name):
        return f"\n\n{values[0]}\n\n"
    if _SILENT.fullmatch(name) or '="' in values[0]:  # the attributes of a table's cell
        return GAP
    if _LIST.search(values[-1]):  # a list, set in columns
        return values[-1]
    values = [value.strip() for value in values]
    if _INLINE_LIST.fullmatch(name):
        return _inline(", ".join(value.strip() for key, value in arguments if not key))
    if name in ("frac", "sfrac", "fraction"):
        *whole, above, below = ["1"] * (len(values) == 1) + values
        return _inline(" ".join([*whole, f"{above}/{below}"]))
    if name == "val":
        units = [value.strip() for key, value in arguments if key.strip() in ("u", "ul")]
        return _inline(" ".join([values[0], *units]))
    if len(values) == 1 or _FIRST_IS_SHOWN.fullmatch(name):
        return _inline(values[0])
    if _NUMBER.fullmatch(values[0]):  # {{convert|5|to|7|km|mi}}
        amount = 3 if values[1] in _RANGE_WORDS else 1
        if len(values) > amount and not _NUMBER.fullmatch(values[amount]):
            return _inline(" ".join(values[: amount + 1]))
    elif _LANGUAGE.fullmatch(values[0]):  # {{lang|fr|bonjour}}
        return _inline(values[-1])
    elif name.startswith("lang-"):
        return _inline(values[0])
    return GAP


def _inline(words: str) -> str:
    return INLINE_START + words.replace(INLINE_START, "").replace(INLINE_END, "") + INLINE_END
