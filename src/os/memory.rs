//! Giving back memory that only the start and the window needed.

/// Has large blocks go back to the system when they are freed. glibc would learn to keep them.
pub fn hold_little() {
    // SAFETY: it has no precondition.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Returns freed heap to the system, and lets go of our own code, which comes back page by page as it is run.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn trim() {
    unsafe extern "C" fn release(info: *mut libc::dl_phdr_info, _: usize, _: *mut libc::c_void) -> libc::c_int {
        // SAFETY: the loader describes the program, whose segments stay mapped. Those that are not writable are the
        // same as in its file, so nothing is lost. Only pages that lie wholly within one are let go.
        unsafe {
            let (info, page) = (&*info, libc::sysconf(libc::_SC_PAGESIZE) as usize);
            let segments = std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into());
            for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0) {
                let start = (info.dlpi_addr + segment.p_vaddr) as usize;
                let (first, end) = (start.next_multiple_of(page), (start + segment.p_memsz as usize) / page * page);
                libc::madvise(first as *mut libc::c_void, end.saturating_sub(first), libc::MADV_DONTNEED);
            }
        }
        // The program comes first. Libraries are not ours to judge.
        1
    }
    // SAFETY: neither has a precondition.
    unsafe {
        libc::malloc_trim(0);
        libc::dl_iterate_phdr(Some(release), std::ptr::null_mut());
    }
}

/// Other systems trim a process by themselves.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn trim() {}
