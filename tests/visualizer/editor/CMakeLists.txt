loopscope_test(editor-tests loopscope-desktop)
