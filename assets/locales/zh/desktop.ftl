desktop-wayland = Wayland 不允许窗口自行定位或置顶，所以宠物只能待在这个窗口里。想让它们上桌面，请通过 XWayland 启动 Tidepool：env -u WAYLAND_DISPLAY tidepool
desktop-no-compositor = 没有正在运行的窗口合成器，桌面上的宠物会带着一块黑底。请在桌面设置里开启窗口合成，或启动 picom 等合成器。
desktop-no-alpha = 当前显示环境不支持透明窗口，所以宠物只能待在这个窗口里。X 服务器需要 24 位色和 Composite 扩展。
desktop-refused = 无法在桌面上为宠物创建窗口，它们会留在这个窗口里：{ $why }
