"""Language detection, sentences, tokens and spaCy pipelines."""
