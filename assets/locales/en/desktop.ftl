desktop-wayland = Wayland does not let a window place itself or stay on top, so pets stay in this window. To have them on the desktop, start Tidepool through XWayland: env -u WAYLAND_DISPLAY tidepool
desktop-no-compositor = No compositor is running, so a pet on the desktop would sit in a black box. Turn on compositing in your desktop's settings, or start a compositor such as picom.
desktop-no-alpha = This display has no see-through windows, so pets stay in this window. They need an X server with 24-bit colour and the Composite extension.
desktop-refused = The desktop gave pets no window, so they stay in this one: { $why }
