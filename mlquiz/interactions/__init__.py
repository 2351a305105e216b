"""One module for each kind of response: parse, grade, summarise and serialize."""
