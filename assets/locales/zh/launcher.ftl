launcher-installed = Tidepool 已加入应用程序菜单：{ $path }
launcher-removed = 已删除 { $path } 及其图标。
launcher-absent = 没有 { $path }，无需删除。
launcher-no-home = 找不到你的主目录。请设置 HOME 或 XDG_DATA_HOME。
launcher-bad-path = 路径 { $path } 含有控制字符或不是 UTF-8，无法写入桌面启动项。
