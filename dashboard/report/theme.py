"""The few colours that the HTML report and the deck share."""

COLOURS = {
    "ink": "#17293b",
    "soft": "#566573",  # captions and second figures
    "accent": "#1f6a8c",
    "light": "#8db7cc",  # a bar that its finding does not name
    "muted": "#c2c8ce",  # a bar that gathers others, or is there for comparison
    "rule": "#d9e0e6",
    "wash": "#f1f5f8",
}
LINE_COLOURS = (COLOURS["accent"], "#d9822b", "#6b7f3a")
