## 连接

dsh-no-home = 无法确定 DSH 的主目录。请将 DSH_HOME 设为该目录。
dsh-connected = 已将 Tidepool 插件加入 { $file }。正在运行的 DSH 会在几秒内加载它；否则照常启动 DSH 即可。可用 `tidepool doctor` 检查连接。
dsh-switched-off = Tidepool 插件已在 { $file } 中被停用。如需启用，请运行 `tidepool disconnect`，删去其中剩下的 id 以 tidepool-bridge- 开头的条目，再重新连接。
dsh-already-connected = Tidepool 插件已在 DSH 中，且是最新版本。可用 `tidepool doctor` 检查连接。
dsh-mended = 已恢复 Tidepool 插件的文件。如果正在运行的 DSH 没有加载它，请重启 DSH。
dsh-disconnected = 已从 { $file } 移除 Tidepool 插件。正在运行的 DSH 会在几秒内卸载它。你的战绩和设置都会保留。
dsh-not-connected = DSH 中没有 Tidepool 插件，无需移除。
dsh-cannot-read = 无法读取 { $file }：{ $why }
dsh-patch-fault =
    { $fault ->
        [syntax] { $file } 不是有效的 YAML，第 { $line } 行：{ $reason }。
        [shape] { $file } 不是补丁条目的列表，DSH 将无法启动。
       *[unsafe] { $file } 的写法特殊，Tidepool 无法安全地修改。
    }
dsh-patch-add-by-hand =
    { dsh-patch-fault }文件未作改动。请修正后重新连接，或手动把下面的条目加入列表：

    { $item }
dsh-patch-remove-by-hand = { dsh-patch-fault }文件未作改动。请修正后重新断开，或手动删除 id 以 `tidepool-bridge-` 开头的条目。若删除后没有其他条目，请写上 `[]`。
dsh-patch-unwritable =
    无法写入 { $file }：{ $reason }。请手动把下面的条目加入列表：

    { $item }

## 模型调用失败的原因。$detail 为空，或是一个空格加上括号里的服务商原话。

dsh-failure-no-dsh = 没有已连接且正在运行的 DSH{ $detail }。请运行 `tidepool connect` 并启动 DSH，再用 `tidepool doctor` 检查。
dsh-failure-no-key = DSH 中没有该模型服务商的 API 密钥，也未登录。请在 DSH 的设置中添加。
dsh-failure-auth = 服务商拒绝了 API 密钥{ $detail }。请在 DSH 的设置中检查密钥。
dsh-failure-quota = 服务商的余额或配额已用完{ $detail }。请充值，或换一个模型。
dsh-failure-rate-limit = 请求过于频繁，已被限流{ $detail }。请稍等片刻再试。
dsh-failure-server = 服务商出现故障{ $detail }。请稍后再试。
dsh-failure-transport = 与模型的连接中断{ $detail }。请确认 DSH 正在运行且网络正常，然后重试。
dsh-failure-timeout = 模型未能按时回答{ $detail }。请重试、调低思考强度，或延长时限。
dsh-failure-empty = 模型的回答是空的。请重试，或换一个模型。
dsh-failure-unknown-model = DSH 中没有这个服务商或模型{ $detail }。`tidepool doctor` 会列出可用的模型。
dsh-failure-bad-request = 请求被拒绝{ $detail }。请检查模型名称、思考强度和输出 token 上限。
dsh-failure-context-full = 请求超出了模型的上下文长度{ $detail }。请调低输出 token 上限，或换一个模型。
dsh-failure-other = 模型调用失败{ $detail }。请运行 `tidepool doctor`，并查看 DSH 自身的输出。

## 诊断：结果

doctor-verdict-good = [正常]
doctor-verdict-warning = [注意]
doctor-verdict-bad = [异常]
doctor-reachable = 可以连接到 DSH。
doctor-unreachable = 无法连接到 DSH。没有 DSH 也可以和电脑对战。
doctor-home = DSH 的主目录是 { $home }。
doctor-no-home = DSH 的主目录 { $home } 不存在。
doctor-patch = { $file } 会加载 Tidepool 插件。
doctor-patch-lacks-item = { $file } 中没有 Tidepool 插件。
doctor-patch-blank = { $file } 中没有列表，DSH 将无法启动。
doctor-plugin = 插件文件是最新的（{ $plugin }）。
doctor-plugin-missing = 插件文件已丢失。
doctor-plugin-damaged = 插件文件被改动过或已损坏。
doctor-plugin-outdated = 已安装的插件来自其他版本的 Tidepool。
doctor-none-running = 没有正在运行且已加载插件的 DSH。
doctor-running = DSH 响应正常（进程 { $pid }，配置 { $profile }，协议 { $protocol }）。
doctor-silent = 进程 { $pid } 中的 DSH 没有响应。
doctor-protocol = 进程 { $pid } 中的插件使用协议 { $theirs }，而当前 Tidepool 使用协议 { $ours }。
doctor-other-plugin = 它运行的是其他版本的插件（{ $plugin }）。
doctor-service-missing =
    { $service ->
        [llm] 它没有 `llm` 服务，模型无法参赛。
        [agents] 它没有 `agents` 服务，无法跟踪目标以及插件加载前就已开始的任务。
        [tokenMeter] 它没有 `tokenMeter` 服务，不报告用量的服务商不受目标的 token 上限约束。
        [sessionController] 它没有 `sessionController` 服务，工作台和目标不可用。
        [agentPresets-register] 它不接受插件添加的预设，Auto 不可用。
        [subagents-startActivation] 它无法启动审查者，对抗式审查不可用。
       *[other] 它没有 `{ $service }` 服务。
    }
doctor-models = 可用模型：{ $models }
doctor-no-models = 它没有可用的模型，模型无法参赛。
doctor-models-failed = 无法列出它的模型：{ $reason }。

## 诊断：处理办法

doctor-set-home = 如果 DSH 的文件在别处，请将 DSH_HOME 设为该目录；否则 `tidepool connect` 会创建它。
doctor-connect = 请运行 `tidepool connect`。
doctor-mend-patch = 请修正该文件，再运行 `tidepool connect`。
doctor-start-dsh = 请用这个主目录启动 DSH（`dsh web`）。如果它已在运行，请等几秒或重启它。
doctor-mend-then-start-dsh = 请先解决上面的问题，再启动 DSH（`dsh web`）。
doctor-restart-dsh = 请重启该 DSH。
doctor-reload = 请运行 `tidepool connect`。若问题仍在，请重启该 DSH。
doctor-enable-service = 请使用 DSH 的标准配置，或升级 DSH。
doctor-add-key = 请在 DSH 的设置中添加 API 密钥或登录。
