//! NumPy's arrays, in and out. They pass as bytes, so NumPy is loaded only when one is asked for.

use bytemuck::Pod;
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyByteArray, PyBytes, PyTuple},
};

use crate::arguments::value_error;

/// What an array holds.
pub trait Element: Pod {
    const DTYPE: &str;
}

impl Element for f32 {
    const DTYPE: &str = "float32";
}

impl Element for i64 {
    const DTYPE: &str = "int64";
}

/// Only 0 and 1 may be written.
impl Element for u8 {
    const DTYPE: &str = "bool";
}

/// A new array, which `fill` gets as zeros.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyAny>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let length = shape.iter().product::<usize>() * size_of::<T>();
    let buffer = PyByteArray::new_with(py, length, |bytes| {
        // Python's allocator aligns its blocks for any number.
        fill(bytemuck::cast_slice_mut(bytes));
        Ok(())
    })?;
    NDARRAY.import(py, "numpy", "ndarray")?.call1((PyTuple::new(py, shape)?, T::DTYPE, buffer))
}

pub fn collected<'py, T: Element>(
    py: Python<'py>,
    values: impl ExactSizeIterator<Item = T>,
) -> PyResult<Bound<'py, PyAny>> {
    filled(py, &[values.len()], |array: &mut [T]| {
        for (slot, value) in array.iter_mut().zip(values) {
            *slot = value;
        }
    })
}

/// Reads an array or a list of whole numbers.
pub fn integers(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Vec<i64>> {
    let array = given.py().import("numpy")?.call_method1("asarray", (given,))?;
    let dtype = array.getattr("dtype")?;
    let is_whole = matches!(dtype.getattr("kind")?.extract()?, 'i' | 'u');
    if !is_whole && array.getattr("size")?.is_truthy()? {
        return Err(PyTypeError::new_err(format!("{name} are whole numbers, not {dtype}")));
    }
    if array.getattr("ndim")?.extract::<usize>()? != 1 {
        let shape = array.getattr("shape")?;
        return Err(value_error(format!("{name} have one dimension, and not the shape {shape}")));
    }
    let bytes = array.call_method1("astype", (i64::DTYPE,))?.call_method0("tobytes")?;
    Ok(bytemuck::pod_collect_to_vec(bytes.cast::<PyBytes>()?.as_bytes()))
}
