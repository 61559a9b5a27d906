## 余额

balance-left = 还剩 { $amounts }（{ $prices }）
balance-low = 只剩 { $amounts } 了，该充值啦！
balance-peak = 高峰价
balance-off-peak = 低谷价

## 记忆

memory-fact-empty = 记忆不能为空。
memory-fact-too-long = 每条记忆最多 { $most } 个字符。
memory-fact-known = 这件事已经记住了。
memory-facts-full = 每只宠物最多记住 { $most } 件事，请先删掉一条。

## 表情包

sticker-unreadable = 无法显示表情包 { $path }：{ $why }
