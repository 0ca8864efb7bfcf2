"""Users' text, made inert for the place where it is shown."""


def printable(text: str) -> str:
    """The `text` with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def markup(text: str) -> str:
    """The text as content or attribute value of HTML or SVG."""
    import html  # here, since every command imports this module and few need its 2,000 entities

    return html.escape(printable(text))


def quoted(text: str, most: int = 40) -> str:
    """A short quotation for an error message."""
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"
