"""From rules text to facts and steps. Only what a pattern reads whole is counted; the rest is named as left out."""
