launcher-installed = Tidepool is in your applications menu: { $path }
launcher-removed = Removed { $path } and its icon.
launcher-absent = There is no { $path } to remove.
launcher-no-home = Cannot find your home folder. Set HOME or XDG_DATA_HOME.
launcher-bad-path = A desktop entry cannot name { $path }, which has a control character or is not UTF-8.
