//! The fuzzer's one target. CONTRIBUTING.md says how to run it.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| assessor_tests::readers::fuzz(input));
