steer-no-dsh = DSH 没有运行，或 Tidepool 尚未连接到它。
steer-silent = DSH 没有响应。
steer-refused = DSH 拒绝了请求：{ $reason }
doctor-name-taken = 名称 `{ $name }` 已被其他插件占用，Tidepool 的同名功能已关闭。其余功能不受影响。
doctor-free-name = 如需使用 Tidepool 的这项功能，请停用那个插件并重启 DSH。
