//! A Windows job object, which limits, measures and ends a process together with all that it starts.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{GetProcessTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

use super::Usage;
use crate::model::Limits;
use crate::sandbox::backstop;

/// Windows counts time in ticks of 100 ns.
const TICKS_PER_SECOND: u64 = 10_000_000;
const MOST_MEASURED_PROCESSES: usize = 1024;

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEASURED_PROCESSES],
}

/// Its processes end when it is dropped, and also when the grader is killed.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new(limits: &Limits) -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the result is a new handle.
        let job = Self(unsafe { owned(jobs::CreateJobObjectW(null(), null())) }?);
        let mut settings = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: backstop::memory(limits).try_into().unwrap_or(usize::MAX),
            ..Default::default()
        };
        let basic = &mut settings.BasicLimitInformation;
        basic.PerJobUserTimeLimit = (backstop::cpu_seconds(limits) * TICKS_PER_SECOND) as i64;
        basic.ActiveProcessLimit = limits.threads.saturating_add(1);
        basic.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | jobs::JOB_OBJECT_LIMIT_JOB_TIME
            | jobs::JOB_OBJECT_LIMIT_JOB_MEMORY
            | jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&settings) as u32);
        // SAFETY: the pointer is to a value of that class and size.
        checked(unsafe { jobs::SetInformationJobObject(job.handle(), class, (&raw const settings).cast(), size) })?;
        Ok(job)
    }

    pub fn add(&self, process: BorrowedHandle<'_>) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { jobs::AssignProcessToJobObject(self.handle(), process.as_raw_handle()) })
    }

    /// `first` is the process that was added, which can be measured even after its end.
    ///
    /// The job's own figure for memory counts pages that were never touched, so resident memory is read from each
    /// process. So is CPU time, since Wine keeps no totals for a job.
    pub fn usage(&self, first: &Child) -> io::Result<Usage> {
        let (totals, others) = (self.totals()?, self.processes_besides(first.id()));
        let (mut cpu, mut resident, mut peak) = (0, 0, 0);
        for process in others.iter().map(AsHandle::as_handle).chain([first.as_handle()]) {
            let memory = memory_of(process);
            cpu += ticks_of(process);
            resident += memory.WorkingSetSize;
            peak = peak.max(memory.PeakWorkingSetSize);
        }
        let cpu = cpu.max((totals.TotalUserTime + totals.TotalKernelTime) as u64);
        let memory = peak.max(resident) as u64;
        Ok(Usage { cpu: Duration::from_nanos(cpu * 100), memory, processes: totals.ActiveProcesses })
    }

    /// Ends its processes, and waits a while until they are gone, since their files cannot be removed before.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.handle(), 1) };
        for _ in (0..2000).take_while(|_| self.totals().is_ok_and(|totals| totals.ActiveProcesses > 0)) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn totals(&self) -> io::Result<jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION> {
        let mut totals = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the value is of that class.
        unsafe { self.query(jobs::JobObjectBasicAccountingInformation, &mut totals) }.map(|()| totals)
    }

    /// A process that has ended meanwhile is left out.
    fn processes_besides(&self, first: u32) -> Vec<OwnedHandle> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_MEASURED_PROCESSES] };
        // SAFETY: the value is of that class. A list that is too short is filled, though the call fails.
        let _ = unsafe { self.query(jobs::JobObjectBasicProcessIdList, &mut list) };
        let ids = list.ids.iter().take(list.listed as usize).map(|&id| id as u32).filter(|&id| id != first);
        // SAFETY: the result is a new handle.
        ids.filter_map(|id| unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) }.ok()).collect()
    }

    /// # Safety
    /// `T` must be the structure that `class` stands for.
    unsafe fn query<T>(&self, class: jobs::JOBOBJECTINFOCLASS, into: &mut T) -> io::Result<()> {
        let (pointer, size) = (std::ptr::from_mut(into).cast(), size_of::<T>() as u32);
        // SAFETY: the caller vouches for the type, and the size is its own.
        checked(unsafe { jobs::QueryInformationJobObject(self.handle(), class, pointer, size, null_mut()) })
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.end();
    }
}

/// Zero where the system no longer tells.
fn memory_of(process: BorrowedHandle<'_>) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the size is that of the value.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size_of_val(&counters) as u32) };
    counters
}

/// Its user and system time. Zero where the system no longer tells.
fn ticks_of(process: BorrowedHandle<'_>) -> u64 {
    let [mut created, mut ended, mut system, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and the pointers are to live locals.
    unsafe { GetProcessTimes(process.as_raw_handle(), &mut created, &mut ended, &mut system, &mut user) };
    [system, user].iter().map(|time| (u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime)).sum()
}

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// The handle must be null, or else open and without an owner.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller vouches for it.
    if handle.is_null() { Err(io::Error::last_os_error()) } else { Ok(unsafe { OwnedHandle::from_raw_handle(handle) }) }
}
