side-blue = 蓝方
side-red = 红方

player-person = 你
player-bot-easy = 简单电脑
player-bot-normal = 普通电脑
player-bot-hard = 困难电脑
player-unknown = “{ $name }”不是有效的玩家。请使用 bot:easy、bot:normal、bot:hard、model:PROVIDER/MODEL[@EFFORT]，或在窗口中使用 person。
player-unknown-bot = 没有名为“{ $name }”的电脑。请使用 bot:easy、bot:normal 或 bot:hard。
player-unknown-effort = “{ $name }”不是有效的思考强度。请使用 off、low、high 或 max。
player-bad-model = “{ $name }”不是有效的模型名。请写成 model:PROVIDER/MODEL，例如 model:deepseek-official/deepseek-flash。
match-two-people = 最多只能有一方是真人。

## Files

json-bad = 无法解析：{ $why }
field-bad = { $field }：{ $why }
field-not-object = { $field } 必须是对象，而不是列表
field-missing = 缺少 { $field }
field-range = { $field } 是 { $value }，但必须是 { $min } 到 { $max } 的整数
field-length = { $field } 有 { $value } 项，但必须有 { $min } 到 { $max } 项
roster-no-trait = { $field }：该类羁绊中没有 id 为“{ $id }”的
roster-repeated = { $field }：“{ $id }”已被使用
roster-odds = { $field } 之和必须为 100
roster-no-hp = { $field } 太低，按 combat.starPct 折算后生命为零
roster-bonus-sum = traits：一个单位可能从中获得 { $value } 点 { $key }，上限是 { $max }
roster-growth-hit = 单次伤害可能增长到 { $value }，上限是 { $max }。请调低 atk、critDamage、rally 的数值或 overtimeTick，或调高 castTicks
roster-growth-shield = 护盾可能增长到 { $value }，上限是 { $max }。请调低 shield 的数值或 overtimeTick，或调高 castTicks
roster-growth-venom = 毒素可能增长到 { $value }，上限是 { $max }。请调低 sting、toxin 的数值或 pulseTicks
battle-unknown-unit = { $field }：未知单位“{ $name }”
battle-off-board = { $field } 必须是 [行 0-3, 列 0-6]
battle-cell-taken = { $field }：{ $pos } 上有两个单位

## Trait bonuses

bonus-hpPct = 生命 +{ $n }%
bonus-atkPct = 攻击 +{ $n }%
bonus-armor = 护甲 +{ $n }
bonus-ward = 技能抗性 +{ $n }
bonus-range = 射程 +{ $n }
bonus-haste = 攻速 +{ $n }%
bonus-frenzy = 每次攻击后攻速 +{ $n }%
bonus-power = 技能效果 +{ $n }%
bonus-crit = 暴击率 +{ $n }%
bonus-critDamage = 暴击伤害 +{ $n }%
bonus-dodge = 闪避 +{ $n }%
bonus-leech = 按造成伤害的 { $n }% 恢复生命
bonus-regen = 每秒恢复 { $n }% 最大生命
bonus-flow = 每秒法力 +{ $n }
bonus-shell = 开战时获得 { $n }% 最大生命的护盾
bonus-sting = 命中时留下 { $n }% 攻击的毒素

## Actions

action-buy = 购买{ $name }
action-sell = 出售 #{ $id }
action-move = #{ $id } 移到 { $pos }
action-bench = 撤下 #{ $id }
action-upgrade = 升级
action-refresh = 刷新
action-end-prep = 结束准备

illegal-prep-over = 本回合的准备已结束。
illegal-too-many = 一批最多 { $limit } 个操作。
illegal-not-in-shop = 商店里没有{ $name }。
illegal-too-poor = 需要 { $cost } 金币，现在只有 { $gold }。
illegal-bench-full = 备战席已满。
illegal-buy-after-refresh = 同一批操作中，刷新之后不能购买。
illegal-no-such-unit = 没有 id 为 { $id } 的单位。
illegal-board-at-cap = 上场单位已达上限 { $cap }。请与场上单位交换，或先升级。
illegal-max-level = 已经是最高等级。
illegal-end-prep-not-last = end_prep 必须是这一批的最后一个操作。
illegal-no-refreshes = 本回合的 { $limit } 次刷新已用完。

## Model replies

fault-empty = 回复为空。
fault-cut-off = 回复在 JSON 数组写完之前被截断。
fault-too-long = 回复达到输出上限而被截断，还没有写出完整的 JSON 数组。数组之前的内容需要更短。
fault-too-slow = 回复超时，还没有给出合法的操作。数组之前的内容需要更短。
fault-no-room = 之前的回复占满了上下文，没有空间再回复。
fault-no-array = 回复中没有顶层的 JSON 操作数组。
fault-bad-json = 最后一个数组不是有效的 JSON 对象数组：{ $why }。
fault-malformed = 第 { $number } 个操作无法识别：{ $why }。
fault-illegal = 第 { $number } 个操作（{ $action }）不合法。{ $why }
malformed-action = { $value } 不是 buy、sell、move、upgrade、refresh、end_prep 之一
malformed-name = 没有名为 { $value } 的生物
malformed-id = chess_id 必须是整数，而不是 { $value }
malformed-pos = pos 必须是 null 或 [行 0-3, 列 0-6]，而不是 { $value }
verdict-too-late = 对局已进入下一步，这条回复没有执行。
verdict-interrupted = 回复完成之前，Tidepool 就停止了。
model-timed-out = { $seconds } 秒内没有收到完整的回复。请调高超时时间，或降低思考强度。
model-context-too-small = { $model } 的上下文只有 { $context } token，放不下约 { $prompt } token 的提示词。请换一个模型，或缩短系统提示词。

## Results

round-number = 第 { $number } 回合
round-won = { $winner }获胜，剩余 { $survivors } 个单位。{ $loser }失去 { $hp } 点生命。
round-drawn = 平局，双方各失去 { $hp } 点生命。
result-unfinished = 未下完
result-draw = 平局
result-wins = { $side }获胜
result-resigned = { $side }认输
