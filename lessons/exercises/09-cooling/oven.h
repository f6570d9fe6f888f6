#ifdef __cplusplus
extern "C"
#endif
void bake(void);
