//! What stands in for a board: on a desktop it prints, and on a microcontroller it only links.

#![cfg_attr(target_os = "none", no_std)]

/// Makes a function that returns something to show into the program.
#[macro_export]
macro_rules! program {
    ($run:ident) => {
        #[cfg(not(target_os = "none"))]
        fn main() -> Result<(), Box<dyn core::error::Error>> {
            println!("{}", $run()?);
            Ok(())
        }

        #[cfg(target_os = "none")]
        #[unsafe(no_mangle)]
        extern "C" fn _start() -> ! {
            loop {
                core::hint::black_box($run()).ok();
            }
        }

        #[cfg(target_os = "none")]
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
            loop {}
        }
    };
}
