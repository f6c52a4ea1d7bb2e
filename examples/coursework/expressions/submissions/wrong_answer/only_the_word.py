def counts(text):
    words = text.split()
    return {word: words.count(word) for word in words}


def commonest(text):
    return max(counts(text).items(), key=lambda pair: pair[1])[0]
