## The Chat page

chat-hint = Say something to { $name }…
chat-send = Send
chat-stop = Stop
chat-retry = Retry
chat-connect = Connect
chat-cost = Each message spends tokens with { $model }.
chat-cost-no-model = Each message spends tokens with one of DSH's models.
chat-no-dsh = Start DSH to get answers. What you send until then is kept.
chat-not-connected = Chat goes through DSH's models, so Tidepool needs its plugin in DSH.
chat-unanswered = Your last message has no full answer yet.
chat-unfinished = Unfinished
chat-welcome = Say hello to { $name }
chat-welcome-about = It remembers what you tell it. See the Memory page.
chat-opener-day = How is your day going?
chat-opener-sea = Tell me something about the sea
chat-opener-cheer = I could use some cheering up

## The Memory page

memory-title = What { $name } knows about you
memory-about = It notes these as you chat, and they go to the model with every message.
memory-hint = Something for it to remember
memory-add = Add
memory-edit = Edit
memory-save = Save
memory-erase = Erase
memory-no-facts = Nothing yet.
memory-erase-fact-question = Erase this?
memory-history = Chat history
memory-history-count = Messages: { $lines }
memory-history-about = It is all kept on this computer. Rounds that go to the model with a new message: { $rounds }.
memory-erase-history = Erase history
memory-erase-question = Erase the whole chat history?
memory-erase-consequence = It is removed from the disk and cannot be brought back. What the pet knows about you stays.
memory-import-title = Bring your chats over from dsh-pet?
memory-import-about = Messages found: { $lines }. They are copied, and dsh-pet's file stays as it is.
memory-import = Import
memory-import-decline = No, thanks

## The Balance page

purse-checked = Checked { $time }
purse-unchecked = Not checked yet
purse-refresh = Refresh
purse-checking = Asking…
purse-low = low
purse-about = This is the account behind DSH's default model. A signed-in account is checked only when you ask, because DSH signs it out if its login has expired.
purse-tokens = Tokens used
purse-since = Since { $time }
purse-tokens-about = Counted while Tidepool runs, cache hits included, so this is not a bill.
purse-agent = The agent
purse-own = Tidepool
purse-input = Input
purse-output = Output
purse-murmurs = Murmurs
purse-matches = Matches
purse-desk = Reviews and Auto
purse-reset = Reset
purse-reset-question = Start counting again?
purse-reset-consequence = All the counts go back to zero, as of now.

## For `tidepool render`

demo-chat-1 = The tests finally pass! Miso sat on my keyboard the whole time.
demo-chat-2 = Then Miso deserves half the credit. Is that your cat? I shall remember the name, in case we ever meet.
demo-chat-3 = Yes. What should I do while the agent writes the docs?
demo-chat-4 = Stand up, stretch, and refill your tea. I will keep watch and
demo-fact-1 = Has a cat called Miso
demo-fact-2 = Drinks oolong tea, and would like to be reminded to stand up now and then on long afternoons
demo-fact-3 = Is writing a tide table in Rust
