# IPython runs this in the notebook's namespace when the kernel starts, so it must define no names.
__import__("importlib").import_module("svm_lecture.browser.in_pyodide.kernel").prepare_kernel()
