## 余额

balance-left = 还剩 { $amounts }（{ $prices }）
balance-low = 只剩 { $amounts } 了，该充值啦！
balance-peak = 高峰价
balance-off-peak = 低谷价
balance-none = { $provider } 没有可查询的余额。
balance-unreachable = 查询余额时服务商没有响应。请检查网络后重试。
balance-unreadable = 服务商的回复里没有可识别的余额。
balance-failed = 余额查询失败（{ $why }）。

## 聊天与自言自语

talk-command-usage = 用法：`/tidepool chat 内容`、`/tidepool chat @宠物ID 内容` 或 `/tidepool balance`。
talk-no-such-pet = 没有 ID 为 { $pet } 的宠物。
talk-bad-model = `pet.model` 的值是“{ $name }”。请写成“服务商/模型”，或留空以使用 DSH 的默认模型。
talk-nothing-to-send = 先写点什么吧。
talk-too-long = 每条消息最多 { $most } 个字符。
talk-busy = 宠物还在回答。请稍等，或先让它停下。
talk-cut-off = 回答达到长度上限，被截断了。请重试，或让它说短一点。
talk-timed-out = 模型没能在 { $seconds } 秒内答完。请重试，或换一个更快的模型。

## 记忆

memory-imported = 已从 dsh-pet 导入 { $count } 条消息。
memory-not-erased = 这些内容可能仍留在 { $path } 中：{ $why }
memory-fact-empty = 记忆不能为空。
memory-fact-too-long = 每条记忆最多 { $most } 个字符。
memory-fact-known = 这件事已经记住了。
memory-facts-full = 每只宠物最多记住 { $most } 件事，请先删掉一条。

## 表情包

sticker-unreadable = 无法显示表情包 { $path }：{ $why }
