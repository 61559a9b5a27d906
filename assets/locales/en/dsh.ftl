## Connecting

dsh-no-home = Cannot tell where DSH's home is. Set DSH_HOME to its folder.
dsh-connected = Added Tidepool's plugin to { $file }. A running DSH loads it within a few seconds; otherwise start DSH as usual. `tidepool doctor` checks the link.
dsh-switched-off = Tidepool's plugin is turned off in { $file }. To turn it on, run `tidepool disconnect`, delete any entry left there whose id starts with tidepool-bridge-, and connect again.
dsh-already-connected = Tidepool's plugin is already in DSH and up to date. `tidepool doctor` checks the link.
dsh-mended = Restored the files of Tidepool's plugin. If DSH is running without it, restart DSH.
dsh-disconnected = Removed Tidepool's plugin from { $file }. A running DSH unloads it within a few seconds. Your records and settings are kept.
dsh-not-connected = Tidepool's plugin is not in DSH, so there is nothing to remove.
dsh-cannot-read = Cannot read { $file }: { $why }
dsh-patch-fault =
    { $fault ->
        [syntax] { $file } is not valid YAML, at line { $line }: { $reason }.
        [shape] { $file } is not a list of patch entries, which DSH needs in order to start.
       *[unsafe] { $file } is laid out in a way that Tidepool cannot edit safely.
    }
dsh-patch-add-by-hand =
    { dsh-patch-fault } The file was left untouched. Mend it and connect again, or add this item to its list yourself:

    { $item }
dsh-patch-remove-by-hand = { dsh-patch-fault } The file was left untouched. Mend it and disconnect again, or delete the item whose id starts with `tidepool-bridge-` yourself. If no item is left, write `[]`.
dsh-patch-unwritable =
    Cannot write to { $file }: { $reason }. Add this item to its list yourself:

    { $item }

## Why a model call failed. $detail is empty, or a space and the provider's words in brackets.

dsh-failure-no-dsh = No running DSH is connected{ $detail }. Run `tidepool connect`, start DSH, and check with `tidepool doctor`.
dsh-failure-no-key = DSH has no API key or sign-in for the model's provider. Add one in DSH's settings.
dsh-failure-auth = The provider rejected the API key{ $detail }. Check the key in DSH's settings.
dsh-failure-quota = The provider's balance or quota is used up{ $detail }. Top it up, or choose another model.
dsh-failure-rate-limit = The provider is limiting requests{ $detail }. Wait a little and try again.
dsh-failure-server = The provider has a fault on its side{ $detail }. Try again later.
dsh-failure-transport = The connection to the model broke{ $detail }. Check that DSH is running and the network is up, then try again.
dsh-failure-timeout = The model did not answer in time{ $detail }. Try again, lower the thinking level, or allow more time.
dsh-failure-empty = The model sent an empty answer. Try again, or choose another model.
dsh-failure-unknown-model = DSH does not know this provider or model{ $detail }. `tidepool doctor` names those that it has.
dsh-failure-bad-request = The request was refused{ $detail }. Check the model's name, the thinking level and the output token limit.
dsh-failure-context-full = The request is too long for the model's context{ $detail }. Lower the output token limit, or choose another model.
dsh-failure-other = The model call failed{ $detail }. Run `tidepool doctor`, and look at DSH's own output.

## Doctor: findings

doctor-verdict-good = [ ok ]
doctor-verdict-warning = [warn]
doctor-verdict-bad = [fail]
doctor-reachable = DSH is reachable.
doctor-unreachable = DSH cannot be reached. Playing against bots works without it.
doctor-home = DSH's home is { $home }.
doctor-no-home = DSH's home, { $home }, does not exist.
doctor-patch = { $file } loads Tidepool's plugin.
doctor-patch-lacks-item = Tidepool's plugin is not in { $file }.
doctor-patch-blank = { $file } holds no list, which stops DSH from starting.
doctor-plugin = The plugin's files are up to date ({ $plugin }).
doctor-plugin-missing = The plugin's files are missing.
doctor-plugin-damaged = The plugin's files have been changed or damaged.
doctor-plugin-outdated = The installed plugin is from another version of Tidepool.
doctor-none-running = No running DSH has the plugin loaded.
doctor-running = DSH answers (process { $pid }, profile { $profile }, protocol { $protocol }).
doctor-silent = The DSH in process { $pid } does not answer.
doctor-protocol = The plugin in process { $pid } speaks protocol { $theirs }, and this Tidepool speaks { $ours }.
doctor-other-plugin = It runs another version of the plugin ({ $plugin }).
doctor-service-missing =
    { $service ->
        [llm] It has no `llm` service, so models cannot play.
        [agents] It has no `agents` service, so goals and tasks that began before the plugin loaded are not followed.
        [tokenMeter] It has no `tokenMeter` service, so a provider that reports no usage escapes a goal's token cap.
        [sessionController] It has no `sessionController` service, so the desk and goals are off.
        [agentPresets-register] It takes no presets from plugins, so Auto is off.
        [subagents-startActivation] It cannot start a reviewer, so adversarial review is off.
       *[other] It has no `{ $service }` service.
    }
doctor-models = Its models: { $models }
doctor-no-models = It offers no models, so they cannot play.
doctor-models-failed = Its models could not be listed: { $reason }.

## Doctor: remedies

doctor-set-home = If DSH keeps its files elsewhere, set DSH_HOME to that folder. Otherwise `tidepool connect` creates it.
doctor-connect = Run `tidepool connect`.
doctor-mend-patch = Mend the file, then run `tidepool connect`.
doctor-start-dsh = Start DSH (`dsh web`) with this home. If it is running, wait a few seconds or restart it.
doctor-mend-then-start-dsh = Mend the above, then start DSH (`dsh web`).
doctor-restart-dsh = Restart that DSH.
doctor-reload = Run `tidepool connect`. If this stays, restart that DSH.
doctor-enable-service = Use one of DSH's standard profiles, or update DSH.
doctor-add-key = Add an API key or sign in, in DSH's settings.
