//! The system call at which a watched program is paused. Its number and its arguments are in the
//! processor's registers, which have different names on each kind of processor.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::c_long;
use nix::sys::ptrace;
use nix::unistd::Pid;

use processor::{named, result_in};

/// Whether we know the registers of this kind of processor.
pub(super) const CAN_BE_READ: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

pub(super) struct Call {
    pub(super) thread: Pid,
    registers: processor::All,
}

/// The registers that a system call uses.
struct Registers<'a> {
    number: u64,
    stack: u64,
    arguments: [&'a mut u64; 4],
}

impl Call {
    pub(super) fn of(thread: Pid) -> Option<Self> {
        Some(Self { thread, registers: processor::getregs(thread).ok()? })
    }

    pub(super) fn number(&self) -> c_long {
        named(&mut { self.registers }).number as c_long
    }

    pub(super) fn argument(&self, position: usize) -> u64 {
        *named(&mut { self.registers }).arguments[position]
    }

    pub(super) fn set_argument(&mut self, position: usize, value: u64) {
        *named(&mut self.registers).arguments[position] = value;
        let _ = processor::setregs(self.thread, self.registers);
    }

    pub(super) fn set_result(&mut self, result: i32) {
        *result_in(&mut self.registers) = i64::from(result).cast_unsigned();
        let _ = processor::setregs(self.thread, self.registers);
    }

    /// The full path that this argument names. In every call that we look at, a path that is not
    /// the first argument comes after the folder that it starts from.
    pub(super) fn path(&self, position: usize) -> Option<PathBuf> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let memory = File::open(format!("/proc/{}/mem", self.thread)).ok()?;
        memory.read_at(&mut bytes, self.argument(position)).ok()?;
        let path =
            Path::new(OsStr::from_bytes(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes()));
        if path.is_absolute() {
            return Some(path.into());
        }
        let start = match position.checked_sub(1) {
            Some(folder) if self.argument(folder) as i32 != libc::AT_FDCWD => {
                self.open_file(folder)
            }
            _ => format!("/proc/{}/cwd", self.thread).into(),
        };
        Some(fs::read_link(start).ok()?.join(path))
    }

    /// A link to the open file whose number is this argument.
    pub(super) fn open_file(&self, position: usize) -> PathBuf {
        format!("/proc/{}/fd/{}", self.thread, self.argument(position) as i32).into()
    }

    /// Replaces the path in this argument with `.`.
    pub(super) fn use_current_folder(&mut self, position: usize) {
        /// A function may keep data up to 128 bytes past the end of its stack.
        const PAST_THE_STACK: u64 = 256;
        let unused = named(&mut self.registers).stack.wrapping_sub(PAST_THE_STACK);
        // In memory, this number is the byte for a dot and then zeros, which end the text.
        let dot = c_long::from(b'.').to_le();
        if ptrace::write(self.thread, unused as ptrace::AddressType, dot).is_ok() {
            self.set_argument(position, unused);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod processor {
    pub(super) use libc::user_regs_struct as All;
    pub(super) use nix::sys::ptrace::{getregs, setregs};

    pub(super) fn named(all: &mut All) -> super::Registers<'_> {
        let arguments = [&mut all.rdi, &mut all.rsi, &mut all.rdx, &mut all.r10];
        super::Registers { number: all.orig_rax, stack: all.rsp, arguments }
    }

    pub(super) fn result_in(all: &mut All) -> &mut u64 {
        &mut all.rax
    }
}

#[cfg(target_arch = "aarch64")]
mod processor {
    pub(super) use libc::user_regs_struct as All;
    pub(super) use nix::sys::ptrace::{getregs, setregs};

    pub(super) fn named(all: &mut All) -> super::Registers<'_> {
        let [first, second, third, fourth, _, _, _, _, number, ..] = &mut all.regs;
        let arguments = [first, second, third, fourth];
        super::Registers { number: *number, stack: all.sp, arguments }
    }

    pub(super) fn result_in(all: &mut All) -> &mut u64 {
        &mut all.regs[0]
    }
}

/// On other processors no program is watched, so a `Call` can never be made.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod processor {
    pub(super) type All = std::convert::Infallible;

    pub(super) fn getregs(_: super::Pid) -> nix::Result<All> {
        Err(nix::Error::ENOSYS)
    }

    pub(super) fn setregs(_: super::Pid, all: All) -> nix::Result<()> {
        match all {}
    }

    pub(super) fn named(all: &mut All) -> super::Registers<'_> {
        match *all {}
    }

    pub(super) fn result_in(all: &mut All) -> &mut u64 {
        match *all {}
    }
}
