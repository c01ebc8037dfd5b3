"""One colour for one meaning, on pages and in files. Each has 4.5:1 contrast with its background."""

LIGHT = {
    "surprise": "#b8490b",
    "perplexity": "#1660b0",
    "probability": "#0b7463",
    "wrong": "#96379b",
    "muted": "#5f6672",
    "ink": "#1d2330",
    "line": "#dcdfe5",
    "panel": "#f4f5f7",
    "paper": "#ffffff",
}
DARK = {
    "surprise": "#ffa463",
    "perplexity": "#7db8fa",
    "probability": "#58cdb5",
    "wrong": "#e29ce6",
    "muted": "#a3abb9",
    "ink": "#e9ecf2",
    "line": "#363d4a",
    "panel": "#1d222c",
    "paper": "#12151c",
}
