## 聊天页

chat-hint = 和{ $name }说点什么…
chat-send = 发送
chat-stop = 停止
chat-retry = 重试
chat-connect = 连接
chat-cost = 每条消息都会消耗 token，模型是 { $model }。
chat-cost-no-model = 每条消息都会通过 DSH 的模型消耗 token。
chat-no-dsh = 启动 DSH 后才能收到回答。在这之前发的消息都会保留。
chat-not-connected = 聊天要用到 DSH 的模型，请先把 Tidepool 的插件装进 DSH。
chat-unanswered = 上一条消息还没有得到完整的回答。
chat-unfinished = 没说完
chat-welcome = 和{ $name }打个招呼吧
chat-welcome-about = 它会记住你告诉它的事，可以在“记忆”页查看。
chat-opener-day = 今天过得怎么样？
chat-opener-sea = 讲讲海里的新鲜事吧
chat-opener-cheer = 给我打打气吧

## 记忆页

memory-title = { $name }记得的事
memory-about = 它会在聊天时记下这些事，并随每条消息一起发给模型。
memory-hint = 想让它记住的事
memory-add = 添加
memory-edit = 修改
memory-save = 保存
memory-erase = 删除
memory-no-facts = 还什么都没记。
memory-erase-fact-question = 删除这条记忆？
memory-history = 聊天记录
memory-history-count = 共 { $lines } 条消息
memory-history-about = 记录都保存在这台电脑上。每次只把最近 { $rounds } 轮发给模型。
memory-erase-history = 清空记录
memory-erase-question = 清空全部聊天记录？
memory-erase-consequence = 记录会从磁盘上抹去，无法恢复。宠物记得的事不受影响。
memory-import-title = 要导入 dsh-pet 的聊天记录吗？
memory-import-about = 找到 { $lines } 条消息。导入只是复制，不会改动 dsh-pet 的文件。
memory-import = 导入
memory-import-decline = 不用了

## 余额页

purse-checked = 查询于 { $time }
purse-unchecked = 还没查询过
purse-refresh = 刷新
purse-checking = 查询中…
purse-low = 余额不足
purse-about = 这是 DSH 默认模型所用账户的余额。通过登录使用的账户只在你主动查询时才查，因为登录过期时 DSH 会将其登出。
purse-tokens = Token 用量
purse-since = 自 { $time } 起
purse-tokens-about = 只统计 Tidepool 运行期间的用量，且包含缓存命中，不能当作账单。
purse-agent = 智能体
purse-own = Tidepool
purse-input = 输入
purse-output = 输出
purse-murmurs = 自言自语
purse-matches = 对局
purse-desk = 审查与 Auto
purse-reset = 清零
purse-reset-question = 重新开始统计？
purse-reset-consequence = 所有计数都会清零，从现在起重新统计。

## 供 `tidepool render` 使用

demo-chat-1 = 测试终于全过了！年糕从头到尾都趴在我的键盘上。
demo-chat-2 = 那年糕也有一半功劳。它是你的猫吗？我把名字记下了，说不定哪天能见上一面。
demo-chat-3 = 是呀。趁智能体写文档，我该干点什么？
demo-chat-4 = 站起来伸个懒腰，再续一杯茶。我替你盯着，
demo-fact-1 = 养了一只叫年糕的猫
demo-fact-2 = 爱喝乌龙茶，下午坐得太久的时候，希望有人隔一阵子提醒一下站起来走走
demo-fact-3 = 正在用 Rust 写一个潮汐表
