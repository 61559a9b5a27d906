## Balance

balance-left = { $amounts } left ({ $prices })
balance-low = Only { $amounts } left. Time to top up!
balance-peak = peak prices
balance-off-peak = off-peak prices
balance-none = { $provider } has no balance that can be looked up.
balance-unreachable = The provider did not answer about the balance. Check the network and try again.
balance-unreadable = The provider's answer held no readable balance.
balance-failed = The balance could not be looked up ({ $why }).

## Chat and murmurs

talk-command-usage = Write `/tidepool chat TEXT`, `/tidepool chat @PET TEXT` or `/tidepool balance`.
talk-no-such-pet = There is no pet with the id { $pet }.
talk-bad-model = `pet.model` is "{ $name }". Write it as PROVIDER/MODEL, or leave it empty for DSH's default.
talk-nothing-to-send = Write something first.
talk-too-long = A message can have at most { $most } characters.
talk-busy = Your pet is still answering. Wait for it, or stop it.
talk-cut-off = The answer was cut off at its length limit. Try again, or ask for a shorter one.
talk-timed-out = The model did not finish within { $seconds } seconds. Try again, or choose a faster model.

## Memory

memory-imported = Messages imported from dsh-pet: { $count }.
memory-not-erased = The text may still be in { $path }: { $why }
memory-fact-empty = A fact cannot be empty.
memory-fact-too-long = A fact can have at most { $most } characters.
memory-fact-known = That is already remembered.
memory-facts-full = A pet remembers at most { $most } facts. Erase one first.

## Stickers

sticker-unreadable = Cannot show the sticker { $path }: { $why }
