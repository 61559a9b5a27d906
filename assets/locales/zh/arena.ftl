## Set-up

new-match = 新对局
setup-easy = 简单
setup-normal = 普通
setup-hard = 困难
setup-model = 模型
setup-about-person = 由你来下，可用鼠标、键盘或手柄。
setup-about-easy = 会合成、凑羁绊，但升级慢，也不太存钱。
setup-about-normal = 存钱吃利息，按时升级，危急时全力一搏。
setup-about-hard = 对着对手上一场的阵容模拟数千场战斗，再决定买谁、怎么站。
setup-effort = 思考强度
setup-effort-lowest = 最低
setup-sends = 实际发送的强度：{ $level }
setup-sends-none = 不发送强度，使用模型自身的默认值
setup-no-dsh = 目前无法连接 DSH
setup-not-listed = DSH 目前没有列出这个模型
setup-prompt-standard = 系统提示词：默认
setup-prompt-edited = 系统提示词：已修改
setup-prompt-title = { $side }的系统提示词
setup-prompt-size = 约 { $tokens } token，每次请求都会发送。
setup-prompt-reset = 恢复默认
setup-pick = 为{ $side }选择模型
setup-asking = 正在向 DSH 查询模型…
setup-no-models = 模型来自正在运行、且已配置密钥或已登录的 DSH。
setup-free = 这场对局不消耗 token。
setup-cost = 预计消耗约 { $tokens } token，达到 { $cap } 时暂停。
setup-start = 开始
setup-return = 返回对局

## A match

level = { $level } 级
level-and-exp = { $level } 级 · 经验 { $exp }/{ $needed }
phase-prep = 双方准备中
phase-your-prep = 准备 · 已上场 { $fielded }/{ $cap }
phase-battle = 战斗 · { $seconds } 秒
phase-overtime = 加时：治疗无效
phase-over = 对局结束
field-empty = 在下方购买生物，再放到这里
field-unseen = 首场战斗时才能看到对手
field-last-seen = 对手上一场的阵容
bench = 备战席
shop = 商店
shop-level-up = 升级 · { $gold }
shop-refresh = 刷新 · { $gold }
shop-income = 下回合 +{ $gold }
shop-income-parts = 收入 { $base } + 利息 { $interest } + 连胜连败 { $streak }
shop-interest = 每持有 { $per } 金币多得 1 金币，最多 { $most }。
shop-odds = { $level } 级时 1 至 5 费的出现概率：
sell-for = 出售得 { $gold } 金币
fight = 开战
skip = 跳过
pause = 暂停
resume = 继续
resign = 认输
rematch = 再来一局
waiting-for-opponent = 等待对手…
seat-thinking = 正在思考第 { $batch } 批…

hint-buy = 购买
hint-drag = 拖动
hint-place = 摆放或出售
hint-pick-up = 拿起
hint-put-down = 放下
hint-refresh = 刷新（剩 { $left } 次）
hint-level-up = 升级
hint-speed = 速度

result-you-win = 你赢了
result-you-lose = 你输了
ending-spent = 请求 { $requests } 次，被拒 { $rejected } 次，共 { $tokens } token
halt-paused = 已暂停
halt-paused-saved = 对局已保存，关闭窗口后还能接着下。
halt-paused-models = 对局已保存。继续之前，不会再向模型发出新请求。
halt-token-cap = 已达到 token 上限
halt-token-cap-text = 这场对局已消耗 { $tokens } token。可以再追加 { $more }，或在设置中调高上限后继续。
halt-allow = 追加额度
halt-provider = 无法调用 { $name }
halt-provider-text = 这不算它的失误。解决问题后即可继续。
stuck = { $name }（{ $side }）尝试 { $attempts } 次仍未给出合法操作
stuck-retry = 重试
stuck-end-prep = 结束它的准备
resign-ask = 确定认输？
resign-text = 这局会以失败记入战绩簿。

## The side panel

log-open = 记录
log-both = 双方
log-rounds = 回合
log-reasoning = 推理
log-reply = 回复
log-no-rounds = 每回合的结果会显示在这里。三个相同的单位会合成更强的单位；上场两种同种族或同职业的生物，即可激活羁绊。
log-no-requests = 模型思考时，推理过程会实时显示在这里。
log-folded = 你的准备结束后，才会展开本回合的推理。
log-folded-thinking = 对手正在思考。你的准备结束后，才会展开它的推理。
log-thinking = 思考中…
log-accepted = 已执行
log-rejected = 第 { $attempt } 次被拒
log-unanswered = 未执行
log-hp-lost = 生命 −{ $hp }
demo-reply = 示例回复：{ $level } 级，{ $gold } 金币，生命还剩 { $hp }。

## Tooltips

stat-cost = { $cost } 费
stat-hp = 生命
stat-mana = 法力
stat-attack = 攻击
stat-speed = 每秒攻击
stat-armor = 护甲
stat-ward = 技能抗性
stat-range = 射程
stat-crit = 暴击
stat-dodge = 闪避
stat-leech = 吸血
stat-shield = 护盾
stat-venom = 毒素
tier-members = 成员：{ $bonuses }。
tier-team = 全队：{ $bonuses }。
ability-strike = 对目标造成 { $amount } 伤害。
ability-burst = 对目标周围 { $radius } 格内的敌人造成 { $amount } 伤害。
ability-quake = 对自身周围 { $radius } 格内的敌人造成 { $amount } 伤害。
ability-beam = 对目标所在整行的敌人造成 { $amount } 伤害。
ability-chain = 在至多 { $count } 名敌人间弹射，各造成 { $amount } 伤害。
ability-snipe = 对全场生命最低的敌人造成 { $amount } 伤害。
ability-hook = 拉来最远的敌人，并造成 { $amount } 伤害。
ability-toxin = 使目标周围 { $radius } 格内的敌人中毒，每秒损失 { $amount } 生命。
ability-toxin-one = 使目标中毒，每秒损失 { $amount } 生命。
ability-heal = 为受伤最重的 { $count } 名友军各恢复 { $amount } 生命。
ability-heal-one = 为受伤最重的友军恢复 { $amount } 生命。
ability-shield = 给 { $radius } 格内的友军 { $amount } 护盾。
ability-shield-self = 给自己 { $amount } 护盾。
ability-rally = 使 { $radius } 格内的友军攻击提高 { $amount }。
ability-stuns = { $effect }眩晕 { $seconds } 秒。
ability-dives = 开战后潜到最远的敌人身后。
