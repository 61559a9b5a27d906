## Balance

balance-left = { $amounts } left ({ $prices })
balance-low = Only { $amounts } left. Time to top up!
balance-peak = peak prices
balance-off-peak = off-peak prices

## Memory

memory-fact-empty = A fact cannot be empty.
memory-fact-too-long = A fact can have at most { $most } characters.
memory-fact-known = That is already remembered.
memory-facts-full = A pet remembers at most { $most } facts. Erase one first.

## Stickers

sticker-unreadable = Cannot show the sticker { $path }: { $why }
